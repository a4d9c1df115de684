/* A program that embeds the library: it converts logs to one report, and prints the totals.
 *
 *     cc -o embed embed.c $(pkg-config --cflags --libs testconv)
 *     ./embed report.xml unit.log integration.log */
#include <stdio.h>
#include <testconv/convert.h>

static void complain(void *data, const char *message) { fprintf(stderr, "embed: %s\n", message); }

static tc_outcome convert(tc_context *context, const char *report, char **logs, size_t count) {
    if (!tc_context_load_defaults(context) || !tc_context_set(context, "max-output", "64K"))
        return TC_TROUBLE;
    tc_conversion *conversion = tc_conversion_new(context);
    if (!conversion || !tc_conversion_add_output(conversion, NULL, report)) {
        tc_conversion_abandon(conversion);
        return TC_TROUBLE;
    }
    tc_conversion_read(conversion, (const char *const *)logs, count);

    tc_totals totals;
    tc_outcome outcome = tc_conversion_finish(conversion, &totals);
    printf("%llu of %llu passed\n", (unsigned long long)totals.passed,
           (unsigned long long)totals.cases);
    return outcome;
}

int main(int argc, char **argv) {
    if (argc < 3) {
        complain(NULL, "give a report's name, and then the logs");
        return TC_TROUBLE;
    }
    tc_context *context = tc_context_new(complain, NULL);
    tc_outcome outcome =
        context ? convert(context, argv[1], argv + 2, (size_t)argc - 2) : TC_TROUBLE;
    tc_context_free(context);
    return (int)outcome;
}
