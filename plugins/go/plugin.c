/* Go's formats: `go test` as JSON and as text, and benchmark results. */
#include "log.h"
#include "write_formats.h"

#include <testconv/plugin.h>

static const tc_option text_options[] = {{"package", TC_OPTION_STRING,
                                          offsetof(go_log, session.default_name), "",
                                          "the package's name, where the log has none", NULL},
                                         {0}};

static const tc_reader gojson_reader = {
    .name = "gojson",
    .summary = "go test -json",
    .help = "Reads the events of go test -json, go tool test2json and gotestsum --jsonfile, and\n"
            "any text between them. Add 2>&1: before Go 1.24, compiler errors go to stderr.",
    .state_size = sizeof(go_log),
    .bid = go_bid_json,
    .line = go_log_line,
    .end = go_log_end,
    .release = go_log_release,
    .prepare = go_log_prepare,
};

static const tc_reader gotext_reader = {
    .name = "gotext",
    .summary = "go test, with or without -v",
    .help = "Reads the text of go test, or of a bare test binary, from Go 1.8 on.\n"
            "Without -v, a log names only the tests that failed.",
    .options = text_options,
    .state_size = sizeof(go_log),
    .bid = go_bid_text,
    .line = go_log_line,
    .end = go_log_end,
    .release = go_log_release,
};

static const tc_reader gobench_reader = {
    .name = "gobench",
    .summary = "Go benchmark results",
    .help = "Reads go test -bench, or a bare file of results, with every sample and unit.",
    .state_size = sizeof(go_log),
    .bid = go_bid_bench,
    .line = go_log_line,
    .end = go_log_end,
    .release = go_log_release,
};

TC_PLUGIN(TC_READERS(&gojson_reader, &gotext_reader, &gobench_reader),
          TC_WRITERS(&gojson_writer, &gobench_writer));
