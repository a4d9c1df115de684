/* Converts each log under some paths to reports of its own. */
#include "convert/context.h"

tc_outcome tc_convert_each(const tc_context *context, const char *const *paths, size_t path_count,
                           const char *const *formats, size_t format_count, const char *folder) {
    context_report(context, "--out-dir is not available yet");
    return TC_TROUBLE;
}
