/* Builds a suite's tree of cases from the test points and plans at each depth. */
#include "tree.h"

#include <inttypes.h>

/* A subtest's name may come after its children, so each case keeps its own part of the full name.
 * Nodes are listed in the order of adding. */
struct tap_node {
    tc_case *test;
    tc_str name;
    tap_node *parent, *next;
    bool cancelled; /* and not yet told why */
};

/* A line may open the level below its own. */
bool tap_tree_reserve(tap_tree *tree, size_t depth) {
    size_t size = (depth + 2) * sizeof(tap_level);
    if (size <= tree->room.len)
        return true;
    size -= tree->room.len;
    void *added = tc_buf_extend(&tree->room, size);
    if (!added)
        return false;
    memset(added, 0, size);
    tree->levels = (tap_level *)tree->room.ptr;
    return true;
}

tc_suite *tap_tree_suite(tap_tree *tree) {
    if (!tree->suite)
        tree->suite = tc_suite_open(tree->source, TC_STR(""));
    return tree->suite;
}

tc_case *tap_tree_owner(const tap_tree *tree) {
    const tap_node *owner = tree->levels[tree->depth].owner;
    return owner ? owner->test : NULL;
}

static tc_str full_name(tap_tree *tree, const tap_node *parent, tc_str name) {
    if (!parent)
        return name;
    tree->scratch.len = 0;
    tc_buf_append(&tree->scratch, tc_case_name(parent->test));
    tc_buf_append(&tree->scratch,
                  tc_suite_flags(tree->suite) & TC_SUITE_GO ? TC_STR("/") : TC_STR(" > "));
    tc_buf_append(&tree->scratch, name);
    return tc_buf_str(&tree->scratch);
}

/* The name as it is meant: unescaped, or else made from the position at the current depth. */
static tc_str own_name(tap_tree *tree, tc_str escaped, int64_t position) {
    tree->name.len = 0;
    tap_unescape(escaped, &tree->name);
    if (!tree->name.len)
        tc_buf_printf(&tree->name, "test %" PRId64, position);
    tc_str name = tc_buf_str(&tree->name), rest = name;
    bool qualified = tree->ours && !tree->depth && tc_str_eat(&rest, tc_suite_name(tree->suite)) &&
                     tc_str_eat(&rest, TC_STR(TAP_SUITE_SEPARATOR));
    return qualified ? rest : name;
}

static tap_node *node_add(tap_tree *tree, tc_str name) {
    tap_node *parent = tree->levels[tree->depth].owner;
    tap_node *node = tc_arena_alloc(&tree->arena, sizeof *node);
    tc_case *test = tc_case_add(tap_tree_suite(tree), parent ? parent->test : NULL,
                                full_name(tree, parent, name));
    if (!node || !test)
        return NULL;
    *node = (tap_node){test, parent ? tc_arena_copy(&tree->arena, name) : tc_case_name(test),
                       parent, NULL, false};
    *(tree->last ? &tree->last->next : &tree->first) = node;
    return tree->last = node;
}

static void node_rename(tap_tree *tree, tap_node *node, tc_str name) {
    if (!node || tc_str_equal(node->name, name))
        return;
    node->name = tc_arena_copy(&tree->arena, name);
    tc_case_set_name(node->test, full_name(tree, node->parent, name));
    tree->renamed |= node->next != NULL;
}

/* The comment that names a subtest stands at its parent's depth or, in older TAP, at its own. */
static tc_str take_header(tap_tree *tree) {
    tap_level *level = &tree->levels[tree->depth];
    if (!level->announced)
        level++;
    tc_str header = level->announced ? tc_buf_str(&level->header) : TC_STR("");
    level->announced = false;
    return header;
}

static void level_open(tap_tree *tree) {
    tc_str header = take_header(tree);
    tap_level *level = &tree->levels[tree->depth + 1];
    level->buffered = tree->brace_pending && tree->latest;
    level->excused = level->buffered && tree->brace_excused;
    if (level->buffered) {
        level->owner = tree->latest;
        node_rename(tree, level->owner, tap_without_brace(level->owner->name));
    } else if (tree->ours && !tree->depth) {
        level->owner = NULL;
    } else {
        level->owner = node_add(tree, own_name(tree, header, level[-1].plan.count + 1));
    }
    tree->brace_pending = false;
    if (++tree->depth > tree->deepest)
        tree->deepest = tree->depth;
}

static void fail_case(tc_case *test, tc_str message) {
    tc_case_set_message(test, message);
    /* The text is shown even where a failed child stands in for this case. */
    tc_case_write(test, TC_DETAIL, message);
    tc_case_write(test, TC_DETAIL, TC_STR("\n"));
    tc_case_finish(test, TC_ERROR);
}

/* The owner's point vouches for a subtest with no plan, and its directive for all within. */
static void level_close(tap_tree *tree, bool excused) {
    tap_level *level = &tree->levels[tree->depth--];
    if (level->owner && excused) {
        for (tap_node *node = level->owner->next; node; node = node->next)
            if (tc_status_is_failure(tc_case_status(node->test)))
                tc_case_finish(node->test, TC_SKIP);
    } else if (level->owner && level->plan.given &&
               tap_plan_is_broken(&level->plan, &tree->scratch)) {
        fail_case(level->owner->test, tc_buf_str(&tree->scratch));
    }
    tap_plan_free(&level->plan);
    level->announced = false;
}

/* Closes the subtests below `depth`, whose closing point or brace never came. */
static void abandon_below(tap_tree *tree, size_t depth) {
    while (tree->depth > depth) {
        tap_level *level = &tree->levels[tree->depth];
        tc_case *owner = tap_tree_owner(tree);
        if (!level->plan.given)
            fail_case(owner, TC_STR("the subtest did not finish"));
        else if (!level->buffered)
            tc_case_finish(owner, TC_PASS);
        level_close(tree, level->excused);
    }
}

static tap_level *move_to(tap_tree *tree, size_t depth) {
    abandon_below(tree, depth);
    while (tree->depth < depth)
        level_open(tree);
    tree->brace_pending = false;
    return &tree->levels[depth];
}

void tap_tree_announce(tap_tree *tree, const tap_line *subtest) {
    tap_level *level = &tree->levels[subtest->depth];
    level->announced = true;
    /* What follows is this subtest, so a brace before it was part of a name. */
    tree->brace_pending &= subtest->depth > tree->depth;
    level->header.len = 0;
    tc_buf_append(&level->header, subtest->name);
    if (subtest->depth > tree->deepest)
        tree->deepest = subtest->depth;
}

void tap_tree_plan(tap_tree *tree, const tap_line *plan) {
    tap_plan_set(&move_to(tree, plan->depth)->plan, plan->number);
}

/* The point follows a subtest, and gives its result. */
static tap_node *point_close_subtest(tap_tree *tree, const tap_line *point) {
    tap_node *owner = tree->levels[tree->depth].owner;
    tc_str name = point->name;
    tc_str_eat(&name, TC_STR("Subtest: ")); /* as Perl's Test2 puts it */
    if (name.len)
        node_rename(tree, owner, own_name(tree, name, 0));
    if (!owner && !point->ok)
        tc_suite_fail(tree->suite, TC_STR("[suite failed]"), point->name);
    level_close(tree, point->directive != TAP_NO_DIRECTIVE);
    return owner;
}

tc_case *tap_tree_point(tap_tree *tree, const tap_line *point) {
    tap_level *level = &tree->levels[point->depth];
    bool closes = tree->depth > point->depth && !level[1].buffered;
    move_to(tree, point->depth + closes);
    /* A failure needs no second fault. Node announces each test, and misnumbers whole files. */
    bool checked = point->ok && (closes || !level->announced);
    tap_plan_count(&level->plan, checked ? point->number : TAP_NO_NUMBER);
    int64_t position = point->number > 0 ? point->number : level->plan.count;
    tree->latest = closes ? point_close_subtest(tree, point)
                          : node_add(tree, own_name(tree, point->name, position));
    level->announced = false;
    tree->brace_pending = point->braced && !closes && !tree->ours;
    tree->brace_excused = point->directive != TAP_NO_DIRECTIVE;
    return tree->latest ? tree->latest->test : NULL;
}

void tap_tree_rename(tap_tree *tree, tc_str name) {
    node_rename(tree, tree->latest, own_name(tree, name, tree->levels[tree->depth].plan.count));
}

void tap_tree_cancel(tap_tree *tree) { tree->latest->cancelled = true; }

void tap_tree_explain_cancelled(tap_tree *tree, tc_str message) {
    for (tap_node *node = tree->latest->next; node; node = node->next) {
        if (node->cancelled)
            tc_case_set_message(node->test, message);
        node->cancelled = false;
    }
}

bool tap_tree_expects_subtest(const tap_tree *tree) {
    const tap_level *level = &tree->levels[tree->depth];
    return tree->brace_pending || level[0].announced || level[1].announced;
}

bool tap_tree_awaits_brace(const tap_tree *tree, size_t depth) {
    return depth < tree->depth ? tree->levels[depth + 1].buffered
                               : depth == tree->depth && tree->brace_pending;
}

void tap_tree_brace(tap_tree *tree, const tap_line *brace) {
    if (brace->kind == TAP_BRACE_OPEN)
        tree->brace_pending = true;
    else
        level_close(tree, move_to(tree, brace->depth + 1)->excused);
}

void tap_tree_unwind(tap_tree *tree) {
    /* A subtest that was announced has begun, unless the plan has no room for it. */
    const tap_level *level = &tree->levels[tree->depth];
    if (level->announced && !tap_plan_is_full(&level->plan) && tree->depth < TC_DEPTH_LIMIT - 1)
        level_open(tree);
    move_to(tree, 0);
    for (size_t depth = 0; depth <= tree->deepest; depth++)
        tree->levels[depth].announced = false;
    tree->deepest = 0;
}

void tap_tree_close(tap_tree *tree, bool keep) {
    tap_tree_unwind(tree);
    for (tap_node *node = tree->first; node && tree->renamed; node = node->next)
        if (node->parent)
            tc_case_set_name(node->test, full_name(tree, node->parent, node->name));
    (keep ? tc_suite_close : tc_suite_discard)(tree->suite);
    tc_arena_free(&tree->arena);
    tree->suite = NULL;
    tree->first = tree->last = tree->latest = NULL;
    tree->ours = tree->renamed = false;
}

void tap_tree_free(tap_tree *tree) {
    for (size_t depth = 0; depth < tree->room.len / sizeof(tap_level); depth++) {
        tap_plan_free(&tree->levels[depth].plan);
        tc_buf_free(&tree->levels[depth].header);
    }
    tc_arena_free(&tree->arena);
    tc_buf_free(&tree->room);
    tc_buf_free(&tree->name);
    tc_buf_free(&tree->scratch);
}
