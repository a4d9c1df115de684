/* The latest test point, which the YAML block and the comments after it amend. */
#ifndef TAP_POINT_H
#define TAP_POINT_H

#include "tree.h"

/* It starts as all zeros. */
typedef struct tap_point {
    tc_case *test; /* NULL when no point takes diagnostics */
    bool ok;
    bool excused;                      /* by a directive */
    bool explained;                    /* it has its message */
    tc_buf title;                      /* of a point that is not ok */
    tc_buf comments, earlier_comments; /* the start of those after it, and of those before it */

    enum { TAP_BLOCK_AHEAD, TAP_BLOCK_OPEN, TAP_BLOCK_OVERFLOWED, TAP_BLOCK_DONE } block_state;
    size_t block_indent;
    tc_buf block;
    tc_buf scratch;
    tc_arena arena;
} tap_point;

/* Adds the point to the tree and gives it its result. End the one before first. */
void tap_point_begin(tap_point *point, tap_tree *tree, const tap_line *line);
/* Takes the line if it belongs to the point's YAML block. */
bool tap_point_take_yaml(tap_point *point, tap_tree *tree, const tap_line *line,
                         const tc_line *raw);
/* Only then does a brace on a line of its own open a subtest. */
static inline bool tap_point_is_past_block(const tap_point *point) {
    return point->test && point->block_state == TAP_BLOCK_DONE;
}
/* Notes a comment, which may explain this point or the next. */
void tap_point_note(tap_point *point, tc_str comment);
/* Nothing more belongs to the point. */
void tap_point_end(tap_point *point, tap_tree *tree);
void tap_point_free(tap_point *point);

#endif
