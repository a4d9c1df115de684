/* One JSON record in memory, for readers that want its members in an order of their own. */
#ifndef COMMON_JSON_TREE_H
#define COMMON_JSON_TREE_H

#include "json.h"

typedef struct json_value {
    json_token type;
    tc_str key;                      /* empty outside an object */
    tc_str text;                     /* of a string, number or boolean; followed by a NUL */
    struct json_value *first, *next; /* its first member or item, and its next sibling */
    void *data;                      /* for the reader's own use */
} json_value;

/* Starts as all zeros. */
typedef struct json_tree {
    json_value *root;
    tc_arena arena;
    tc_str key;
    size_t depth;
    json_value **tails[JSON_DEPTH_LIMIT + 1]; /* where the next value of each open level goes */
} json_tree;

/* Takes the parser's tokens, from a JSON_OBJECT to its JSON_END. Returns the value that the token
 * added, if any. When memory runs out, values are missing. */
json_value *json_tree_add(json_tree *tree, json_token token, tc_str text);
/* Frees the values, and makes the tree ready for the next record. */
void json_tree_clear(json_tree *tree);

/* These accept NULL, and treat a JSON null as absent. */
const json_value *json_get(const json_value *object, const char *key);
/* The first item or member of the member `key`. */
const json_value *json_get_first(const json_value *object, const char *key);
/* Empty if absent. A number or a boolean gives its text. */
tc_str json_get_text(const json_value *object, const char *key);
bool json_get_bool(const json_value *object, const char *key);
/* Without any fraction, since some writers spell 12 as 12.0; 0 if it is no number. */
int64_t json_get_int(const json_value *object, const char *key);

#endif
