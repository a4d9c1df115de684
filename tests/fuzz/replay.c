/* Tries files in every variant, with any compiler. Usage: replay TARGET FILE... */
#include <stdio.h>

#include "trial.h"

static bool file_read(const char *path, tc_buf *contents) {
    FILE *file = fopen(path, "rb");
    char block[4096];
    for (size_t size; file && (size = fread(block, 1, sizeof block, file));)
        tc_buf_append(contents, tc_str_make(block, size));
    return file && fclose(file) == 0;
}

int main(int count, char **arguments) {
    if (count < 3) {
        fputs("usage: replay TARGET FILE...\n", stderr);
        return 2;
    }
    trial_prepare(arguments[1]);
    for (char **path = arguments + 2; *path; path++) {
        tc_buf input = {0};
        if (!file_read(*path, &input)) {
            perror(*path);
            return 2;
        }
        fprintf(stderr, "%s\n", *path);
        for (size_t variant = 0; variant < trial_variant_count; variant++)
            trial_run(tc_buf_str(&input), variant);
        tc_buf_free(&input);
    }
    return 0;
}
