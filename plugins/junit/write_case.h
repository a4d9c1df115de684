/* The parts of a JUnit report below the suite. */
#ifndef JUNIT_WRITE_CASE_H
#define JUNIT_WRITE_CASE_H

#include "common/flags.h"
#include "xml_out.h"

#include <testconv/model.h>

/* With `strict`, these write only what the junit-10 schema allows. */
void junit_write_case(xml_out *out, bool strict, const tc_case *test, tc_str class_name,
                      tc_str name);
void junit_write_property(xml_out *out, bool strict, tc_str key, tc_str value);
/* A property for each of the flags, unless one of its name is `written` already. */
void junit_write_flags(xml_out *out, const flag_name *names, unsigned flags,
                       const tc_property *written);
/* An unknown time is written as zero, since consumers take the attribute for granted. */
void junit_write_time(xml_out *out, tc_time duration);
/* An element that holds one text and then another; nothing if both are empty. */
void junit_write_texts(xml_out *out, const char *element, tc_text first, tc_text second);

#endif
