/* A log that the embedding program supplies itself. */
#include <stdlib.h>

#include "convert/conversion.h"
#include "input/log.h"

struct tc_input {
    tc_conversion *conversion;
    struct log *log;
    char name[];
};

static tc_conversion *conversion_of(void *data) { return ((tc_input *)data)->conversion; }

tc_input *tc_input_open(tc_conversion *conversion, const char *name) {
    size_t size = strlen(name) + 1;
    tc_input *input = tc_alloc(1, sizeof *input + size);
    if (!input)
        return NULL;
    memcpy(input->name, name, size);
    input->conversion = conversion;
    input->log = log_open(conversion_context(conversion), input->name, false, conversion_of, input);
    return input;
}

bool tc_input_feed(tc_input *input, tc_str bytes) {
    if (!input)
        return false;
    conversion_tee(input->conversion, bytes);
    log_feed(input->log, bytes);
    /* The caller may well wait for its next piece. */
    conversion_flush(input->conversion);
    return conversion_is_alive(input->conversion);
}

void tc_input_close(tc_input *input) {
    if (input)
        log_close(input->log, NULL);
    free(input);
}
