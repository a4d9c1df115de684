/* libFuzzer's entry points. Usage: fuzz --TARGET [-OPTION=VALUE...] [FOLDER|FILE...] */
#include "trial.h"

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    /* libFuzzer passes over arguments that start with two dashes. */
    const char *target = *count > 1 ? (*arguments)[1] : "";
    trial_prepare(target + strspn(target, "-"));
    return 0;
}

/* The size chooses the variant, so that every input is a plain log that testconv reads as it is. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    trial_run(tc_str_make((const char *)data, size), size % trial_variant_count);
    return 0;
}
