/* The table of options, which drives both parsing and --help. */
#include "cli/arguments.h"

#include <getopt.h>
#include <stdlib.h>

#include "cli/status.h"

enum kind { SETTING, WORDS, WORD, FLAG };
#define INTO(kind, field) kind, offsetof(struct arguments, field)

static const struct flag {
    const char *name;
    char letter;
    enum kind kind;
    size_t offset;
    const char *value, *help;
} flags[] = {
    {"from", 'f', SETTING, 0, "FORMAT", "format of the input (default: detected)"},
    {"to", 't', INTO(WORDS, formats), "FORMAT", "format of standard output, or of -o FILE"},
    {"output", 'o', INTO(WORDS, outputs), "[FORMAT:]FILE", "write a report; repeatable"},
    {"option", 'O', SETTING, 0, "FORMAT.KEY=VALUE", "set an option; see --help FORMAT"},
    {"property", 'p', SETTING, 0, "KEY=VALUE", "add a property to every suite"},
    {"max-output", 0, SETTING, 0, "SIZE", "keep the head and tail of each case's output"},
    {"merge-reruns", 0, SETTING, 0, NULL, "a test's last run decides its verdict"},
    {"source-root", 0, SETTING, 0, "DIR", "the tested code, for file paths (default: .)"},
    {"exit-zero", 0, INTO(FLAG, exit_zero), NULL, "failed tests do not change the exit status"},
    {"tee", 0, INTO(FLAG, tee), NULL, "pass the input through to standard output"},
    {"quiet", 'q', INTO(FLAG, quiet), NULL, "no console, progress bar or closing count"},
    {"out-dir", 0, INTO(WORD, out_dir), "DIR", "one report for each log and each -t"},
    {"jobs", 'j', SETTING, 0, "N", "logs at once for --out-dir (default: all cores)"},
    {"skip-existing", 0, SETTING, 0, NULL, "resume an interrupted --out-dir job"},
    {"include", 0, SETTING, 0, "GLOB", "in folders and archives, read only these"},
    {"exclude", 0, SETTING, 0, "GLOB", "in folders and archives, pass over these"},
    {"encoding", 0, SETTING, 0, "NAME", "encoding of the input (default: UTF-8)"},
    {"strip-prefix", 0, SETTING, 0, "REGEX", "take this off the start of each line"},
    {"keep-prefix", 0, SETTING, 0, NULL, "leave CI prefixes, such as timestamps, on"},
    {"plugin", 0, INTO(WORDS, plugins), "FILE", "load a plugin; also TESTCONV_PLUGIN_PATH"},
    {"check-plugin", 0, INTO(WORD, check_plugin), "FILE", "test a plugin; INPUTs are its samples"},
    {"list", 0, INTO(FLAG, list), NULL, "list the formats"},
    {"help", 'h', INTO(FLAG, help), NULL, "show this help or, given a FORMAT, its help"},
    {"version", 0, INTO(FLAG, version), NULL, "show the version"},
};
enum { FLAG_COUNT = sizeof flags / sizeof *flags, FIRST_LONG_CODE = 256 };

static int flag_code(const struct flag *flag) {
    return flag->letter ? flag->letter : FIRST_LONG_CODE + (int)(flag - flags);
}

static const struct flag *flag_find(int code) {
    for (const struct flag *flag = flags; flag < flags + FLAG_COUNT; flag++)
        if (flag_code(flag) == code)
            return flag;
    return NULL;
}

static bool words_add(struct words *words, const char *word) {
    const char **grown = tc_realloc(words->items, words->count + 1, sizeof *grown);
    if (!grown)
        return status_complain("out of memory");
    grown[words->count++] = word;
    words->items = grown;
    return true;
}

static bool flag_apply(const struct flag *flag, struct arguments *arguments, const char *value) {
    void *field = (char *)arguments + flag->offset;
    if (flag->kind == SETTING)
        return words_add(&arguments->settings, flag->name) &&
               words_add(&arguments->settings, value);
    if (flag->kind == WORDS)
        return words_add(field, value);
    if (flag->kind == WORD)
        *(const char **)field = value;
    else
        *(bool *)field = true;
    return true;
}

static bool flag_refuse(int code, const char *word) {
    const struct flag *flag = flag_find(optopt);
    if (flag)
        return status_complain("--%s %s%s; see --help", flag->name,
                               code == ':' ? "needs " : "takes no value",
                               code == ':' ? flag->value : "");
    if (optopt)
        return status_complain("unknown option -%c; see --help", optopt);
    return status_complain("unknown option %s; see --help", word);
}

bool arguments_parse(struct arguments *arguments, int argc, char **argv) {
    struct option longs[FLAG_COUNT + 1] = {{0}};
    char shorts[2 * FLAG_COUNT + 3] = "-:", *letter = shorts + 2;
    for (const struct flag *flag = flags; flag < flags + FLAG_COUNT; flag++) {
        longs[flag - flags] =
            (struct option){flag->name, flag->value != NULL, NULL, flag_code(flag)};
        if (flag->letter)
            *letter++ = flag->letter;
        if (flag->letter && flag->value)
            *letter++ = ':';
    }
    /* With "-" in front, getopt hands over inputs as code 1, and stops only at the end or "--". */
    int parsed = 1;
    for (int code; (code = getopt_long(argc, argv, shorts, longs, NULL)) != -1; parsed = optind) {
        const struct flag *flag = flag_find(code);
        if (!(code == 1 ? words_add(&arguments->inputs, optarg)
              : flag    ? flag_apply(flag, arguments, flag->value ? optarg : NULL)
                        : flag_refuse(code, argv[optind - 1])))
            return false;
    }
    if (parsed < argc)
        arguments->command = argv + optind;
    return !arguments->command || arguments->command[0] ||
           status_complain("a command must follow \"--\"");
}

bool arguments_configure(const struct arguments *arguments, tc_context *context) {
    const char **settings = arguments->settings.items;
    for (size_t at = 0; at < arguments->settings.count; at += 2)
        if (!tc_context_set(context, settings[at], settings[at + 1]))
            return false;
    return true;
}

void arguments_free(struct arguments *arguments) {
    free(arguments->inputs.items);
    free(arguments->formats.items);
    free(arguments->outputs.items);
    free(arguments->plugins.items);
    free(arguments->settings.items);
}

void arguments_describe(FILE *stream) {
    for (const struct flag *flag = flags; flag < flags + FLAG_COUNT; flag++) {
        char letter[] = {'-', flag->letter, ',', '\0'}, name[40];
        snprintf(name, sizeof name, "--%s %s", flag->name, flag->value ? flag->value : "");
        fprintf(stream, "  %3s %-25s  %s\n", flag->letter ? letter : "", name, flag->help);
    }
}
