/* Gathers one <testcase>. Its elements come in any order, while the model takes attempts oldest
 * first, so they are kept until the case ends. */
#ifndef JUNIT_READ_CASE_H
#define JUNIT_READ_CASE_H

#include "read_text.h"
#include "xml_in.h"

/* Which attempt an element tells of: <flakyFailure>, the case itself, or <rerunFailure>. */
typedef enum attempt_turn { TURN_EARLIER, TURN_DECIDING, TURN_LATER } attempt_turn;

/* What a <failure> or its kin says. */
typedef struct outcome {
    attempt_turn turn;
    tc_status status;
    tc_str message, type;
    text_span body;
    tc_time start, duration;
    bool expected; /* a test that is known to fail, so that its failure is no verdict */
} outcome;

/* Set `texts`, and leave the rest zero. */
typedef struct case_draft {
    text_store *texts;
    tc_case *test;
    bool shows_failure; /* in any attempt */

    tc_str odd_status; /* an attribute that is no verdict: an error, unless an element gives one */
    tc_location location;
    outcome verdict; /* the gravest so far */
    outcome open;    /* the element being read */
    tc_buf steps;
    tc_arena strings;
} case_draft;

/* Starts a case with that name and the other attributes of the current tag. */
void case_draft_begin(case_draft *draft, tc_suite *suite, tc_str name, xml_in *in);
void case_draft_add_property(case_draft *draft, tc_str key, tc_str value);
/* For the current tag, such as <failure>. */
void case_draft_begin_outcome(case_draft *draft, attempt_turn turn, tc_status status, xml_in *in);
void case_draft_end_outcome(case_draft *draft);
/* Text of the open outcome's attempt, or else of the case. */
void case_draft_add_text(case_draft *draft, unsigned channel, text_span text);
/* Without `whole` the input stopped inside the case, which therefore did not pass. */
void case_draft_end(case_draft *draft, bool whole);
void case_draft_free(case_draft *draft);

#endif
