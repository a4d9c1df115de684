/* The words that test tools have for what became of a test. */
#ifndef COMMON_STATUS_H
#define COMMON_STATUS_H

#include <testconv/model.h>

/* Whether the text is that word, in either case and whatever spaces, "_" or "-" part it. */
bool status_word_is(tc_str text, const char *word);
/* False for a word that gives no verdict, such as "timeout": that is never a pass. */
bool status_parse(tc_str word, tc_status *status);

#endif
