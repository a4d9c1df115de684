/* Builds a suite's tree of cases from the test points and plans at each depth. */
#ifndef TAP_TREE_H
#define TAP_TREE_H

#include "plan.h"

typedef struct tap_node tap_node;

/* The stream itself, at depth 0, or an open subtest. */
typedef struct tap_level {
    tap_node *owner; /* NULL for the stream, and for a subtest that is one of our suites */
    tap_plan plan;
    bool buffered;  /* the owner's point came before it, not after */
    bool excused;   /* by a directive on that point */
    bool announced; /* by a Subtest comment at this depth, since its last point */
    tc_buf header;  /* the name in that comment */
} tap_level;

/* It starts as all zeros, with `source` set. */
typedef struct tap_tree {
    tc_source *source;
    tc_suite *suite; /* NULL until something needs it */
    bool ours;       /* the suite was opened by our writer's comment */
    size_t depth;
    size_t deepest;    /* of the levels in use, open or only announced */
    tap_level *levels; /* the contents of `room` */
    tc_buf room;

    bool brace_pending; /* the latest point may own a buffered subtest */
    bool brace_excused;
    tap_node *latest; /* the case of that point */
    tap_node *first, *last;
    bool renamed;
    tc_arena arena;
    tc_buf name, scratch;
} tap_tree;

/* Makes room for a line at that depth. It must succeed before the tree is used for one. */
bool tap_tree_reserve(tap_tree *tree, size_t depth);
tc_suite *tap_tree_suite(tap_tree *tree);
/* The case that owns the innermost open subtest, or NULL. */
tc_case *tap_tree_owner(const tap_tree *tree);

void tap_tree_announce(tap_tree *tree, const tap_line *subtest);
void tap_tree_plan(tap_tree *tree, const tap_line *plan);
/* Returns the point's case, to be finished by the caller, or NULL if it stands for a suite. */
tc_case *tap_tree_point(tap_tree *tree, const tap_line *point);
/* Renames the latest point's case. The name is still escaped. */
void tap_tree_rename(tap_tree *tree, tc_str name);
/* Notes that the latest point's test was cancelled by its parent. */
void tap_tree_cancel(tap_tree *tree);
/* Gives the cancelled tests below the latest point its reason for failing. */
void tap_tree_explain_cancelled(tap_tree *tree, tc_str message);
/* A comment or a brace has said that a subtest comes next. */
bool tap_tree_expects_subtest(const tap_tree *tree);
/* A closing brace at that depth would end a buffered subtest. */
bool tap_tree_awaits_brace(const tap_tree *tree, size_t depth);
/* Follows a brace on a line of its own. */
void tap_tree_brace(tap_tree *tree, const tap_line *brace);
/* Ends the subtests that are still open. Those that are not complete become errors. */
void tap_tree_unwind(tap_tree *tree);

/* Hands the suite over, or drops it. The plan of the stream goes on. */
void tap_tree_close(tap_tree *tree, bool keep);
void tap_tree_free(tap_tree *tree);

#endif
