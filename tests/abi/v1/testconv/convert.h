/* Conversions, for programs that embed the library. The testconv command uses nothing else. */
#ifndef TESTCONV_CONVERT_H
#define TESTCONV_CONVERT_H

#include <testconv/plugin.h>

/* Such as "1.0.0"; static. */
TC_API const char *tc_version(void);

/* Plugins and settings. Set it up on one thread. After that it is only read, and any number of
 * conversions on any threads may share it. It must outlive them. */
typedef struct tc_context tc_context;

/* Gets each error and warning as one line, "FILE:LINE: what", valid during the call. It may be
 * called from any thread, one call at a time. */
typedef void tc_message_fn(void *data, const char *message);

/* Yours until tc_context_free. Below, false or NULL means that a message has said why. */
TC_API tc_context *tc_context_new(tc_message_fn *on_message, void *data);
TC_API void tc_context_free(tc_context *context);
/* Of two plugins that offer one format, the one loaded first wins. */
TC_API bool tc_context_load_plugin(tc_context *context, const char *path);
/* Adds formats that are part of the program. What `plugin` points to must outlive the context. */
TC_API bool tc_context_add_plugin(tc_context *context, const tc_plugin *plugin, const char *name);
/* Loads the folders in TESTCONV_PLUGIN_PATH, then the bundled plugins. A broken one is a warning.
 */
TC_API bool tc_context_load_defaults(tc_context *context);
/* Sets what the command's long option of that name sets: "from", "option", "property",
 * "max-output", "source-root", "encoding", "strip-prefix", "include", "exclude", "jobs" and, with
 * a NULL value, "keep-prefix", "merge-reruns" and "skip-existing". Load plugins first. */
TC_API bool tc_context_set(tc_context *context, const char *name, const char *value);

/* A format, owned by the context. One of `reader` and `writer` may be NULL, along with its path. */
typedef struct tc_format {
    const char *name;
    const tc_reader *reader;
    const tc_writer *writer;
    const char *reader_path, *writer_path;
    const struct tc_format *next;
} tc_format;

/* A list in order of name. */
TC_API const tc_format *tc_context_formats(const tc_context *context);
/* NULL if there is none; no message. */
TC_API const tc_format *tc_context_find_format(const tc_context *context, tc_str name);
/* The format that a file's extension selects, or NULL; no message. */
TC_API const tc_format *tc_context_format_for(const tc_context *context, const char *path);

/* The command's exit statuses. */
typedef enum tc_outcome { TC_GREEN, TC_RED, TC_TROUBLE } tc_outcome;

/* What became of the inputs so far. */
typedef struct tc_progress {
    uint64_t converted, not_logs, damaged;
    uint64_t existing;                /* passed over by "skip-existing" */
    uint64_t bytes_done, bytes_total; /* of the files as stored; the total is 0 if unknown */
} tc_progress;

/* Called now and then while paths are read, with `done` the last time. From any thread, one call
 * at a time, and never during a message. */
typedef void tc_progress_fn(void *data, const tc_progress *progress, bool done);
TC_API void tc_context_on_progress(tc_context *context, tc_progress_fn *fn, void *data);

/* Inputs, merged into one report and written to each output in one pass. Add the outputs, supply
 * the inputs, then finish. */
typedef struct tc_conversion tc_conversion;

TC_API tc_conversion *tc_conversion_new(const tc_context *context);
/* `path` "-" is standard output. With `format` NULL the extension decides. */
TC_API bool tc_conversion_add_output(tc_conversion *conversion, const char *format,
                                     const char *path);
/* An output whose bytes go to `fn`, which may be called on another thread. */
TC_API bool tc_conversion_add_callback(tc_conversion *conversion, const char *format,
                                       tc_chunk_fn *fn, void *data);
/* Copies all input, unpacked but otherwise as it arrives, to standard output. */
TC_API bool tc_conversion_tee(tc_conversion *conversion);
/* Reads files, folders and archives; "-" is standard input. */
TC_API void tc_conversion_read(tc_conversion *conversion, const char *const *paths, size_t count);
/* Makes tc_conversion_read stop as if its input had ended. Safe in a signal handler. */
TC_API void tc_conversion_interrupt(tc_conversion *conversion);
/* Makes the report red: if no test has failed by the end, it gets this error case. */
TC_API void tc_conversion_add_failure(tc_conversion *conversion, tc_str name, tc_str message,
                                      tc_str output);
/* Completes the reports, puts them in place and frees the conversion. `totals` may be NULL. */
TC_API tc_outcome tc_conversion_finish(tc_conversion *conversion, tc_totals *totals);
/* Frees it instead, leaving existing reports as they were. */
TC_API void tc_conversion_abandon(tc_conversion *conversion);

/* One log that the program supplies itself, in pieces of any size. One is open at a time. */
typedef struct tc_input tc_input;

/* `name` appears in messages. Yours until tc_input_close; the other two accept NULL. */
TC_API tc_input *tc_input_open(tc_conversion *conversion, const char *name);
/* False once the conversion has failed for good, so that more input is of no use. */
TC_API bool tc_input_feed(tc_input *input, tc_str bytes);
TC_API void tc_input_close(tc_input *input);

/* Writes one report for each log under `paths` and each format, in a tree under `folder` that
 * mirrors the inputs. Failed tests do not make the outcome TC_RED. */
TC_API tc_outcome tc_convert_each(const tc_context *context, const char *const *paths,
                                  size_t path_count, const char *const *formats,
                                  size_t format_count, const char *folder);

#endif
