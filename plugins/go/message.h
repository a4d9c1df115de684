/* Finds, in what a test or a build printed, the line that a person would point at. */
#ifndef GO_MESSAGE_H
#define GO_MESSAGE_H

#include <testconv/model.h>

/* What is to be explained. */
typedef enum go_question {
    GO_WHY_FAILED,
    GO_WHY_SKIPPED,
    GO_WHY_STOPPED, /* the process ended: its last words count */
    GO_WHY_NOT_BUILT
} go_question;

/* How much a line says, from least to most. */
typedef enum go_rank {
    GO_RANK_NONE,
    GO_RANK_EXIT,      /* "exit status 2" */
    GO_RANK_PRINT,     /* any line */
    GO_RANK_COMPLAINT, /* any line that speaks of an error */
    GO_RANK_LOG,       /* an entry of t.Log, t.Error or t.Skip, which all look alike */
    GO_RANK_ERROR,     /* an entry that speaks of an error */
    GO_RANK_ASSERTION, /* an entry that compares, or a compiler's error */
    GO_RANK_MARKED,    /* an entry that Go says is an error */
    GO_RANK_CRASH
} go_rank;

typedef struct go_message {
    go_rank rank;
    tc_buf text, file;
    int64_t line;
} go_message;

/* `test` picks the frame of a stack. `marked` is where Go said the first error is, if it did. */
go_message go_message_find(tc_text text, go_question question, tc_str test, tc_location marked);
void go_message_free(go_message *message);

/* Splits "file.go:12: rest" or "file.go:12:3: rest", which may be indented. */
bool go_split_location(tc_str line, tc_location *location, tc_str *rest);
/* Whether the runtime starts its report of a crash with this line. */
bool go_is_crash(tc_str line);
/* Whether it is the head of a goroutine's stack. */
bool go_is_stack(tc_str line);
/* Whether it parts what a failed example got from what it wanted. */
bool go_is_want(tc_str line);
/* Appends a crash's first line in the form of a message. */
void go_crash_describe(tc_str line, tc_buf *message);
/* The test function in a stack's line such as "shop/cart.TestAdd.func1()"; else empty. */
tc_str go_stack_test(tc_str line);

#endif
