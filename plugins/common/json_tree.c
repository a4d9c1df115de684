/* Builds a tree from the parser's tokens, and finds values in it. */
#include "json_tree.h"

#include <math.h>

static json_value *add_value(json_tree *tree, json_token type, tc_str text) {
    json_value **tail = tree->depth > 0 ? tree->tails[tree->depth] : &tree->root;
    json_value *value = tail ? tc_arena_alloc(&tree->arena, sizeof *value) : NULL;
    if (value) {
        value->type = type;
        value->key = tree->key;
        value->text = tc_arena_copy(&tree->arena, text);
        *tail = value;
        tree->tails[tree->depth] = &value->next;
    }
    tree->key = (tc_str){0};
    if (type == JSON_OBJECT || type == JSON_ARRAY)
        tree->tails[++tree->depth] = value ? &value->first : NULL;
    return value;
}

json_value *json_tree_add(json_tree *tree, json_token token, tc_str text) {
    if (token == JSON_KEY)
        tree->key = tc_arena_copy(&tree->arena, text);
    else if (token == JSON_END)
        tree->depth--;
    else
        return add_value(tree, token, text);
    return NULL;
}

void json_tree_clear(json_tree *tree) {
    tc_arena_free(&tree->arena);
    tree->root = NULL;
    tree->key = (tc_str){0};
    tree->depth = 0;
}

const json_value *json_get(const json_value *object, const char *key) {
    tc_str wanted = tc_str_from(key);
    for (const json_value *member = object ? object->first : NULL; member; member = member->next)
        if (tc_str_equal(member->key, wanted) && member->type != JSON_NULL)
            return member;
    return NULL;
}

const json_value *json_get_first(const json_value *object, const char *key) {
    const json_value *member = json_get(object, key);
    return member ? member->first : NULL;
}

tc_str json_get_text(const json_value *object, const char *key) {
    const json_value *member = json_get(object, key);
    return member ? member->text : (tc_str){0};
}

bool json_get_bool(const json_value *object, const char *key) {
    return tc_str_equal(json_get_text(object, key), TC_STR("true"));
}

int64_t json_get_int(const json_value *object, const char *key) {
    tc_str text = json_get_text(object, key);
    int64_t whole = 0;
    double real = 0;
    if (!tc_parse_int(text, &whole) && tc_parse_number(text, &real) && fabs(real) < 9e18)
        whole = (int64_t)real;
    return whole;
}
