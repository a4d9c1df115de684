/* Writes the verdict, the counts and the facts of the run. */
#include "heading.h"

#include "common/page.h"

#include <inttypes.h>

typedef struct tally {
    const char *status, *label;
    const char *colour; /* for when styles are blocked; NULL if it is no share of the cases */
    uint64_t count;
} tally;

void heading_add_run(heading *self, const tc_run *run) {
    self->run_name.len = 0;
    tc_buf_append(&self->run_name, tc_run_name(run));
    if (self->runs++)
        return;
    self->run_facts = tc_spool_new();
    if (!tc_str_equal(tc_run_name(run), tc_run_origin(run)))
        page_wrap(self->run_facts, "<li><b>", tc_run_name(run), "</b></li>\n");
    for (const tc_property *item = tc_run_properties(run); item; item = item->next) {
        tc_sink_puts(self->run_facts, "<li>");
        page_text(self->run_facts, item->key);
        page_wrap(self->run_facts, " <b>", item->value, "</b>");
        tc_sink_puts(self->run_facts, "</li>\n");
    }
}

static void write_red_verdict(const heading *self, tc_sink *sink, const tc_totals *totals,
                              const failures *failed) {
    uint64_t count = totals->failed + totals->errors;
    if (!self->failures_only) {
        page_count(sink, count, "");
        tc_sink_puts(sink, " of ");
    }
    page_count(sink, self->failures_only ? count : totals->cases, "test");
    tc_sink_puts(sink, " failed");
    if (count > 1) {
        tc_sink_puts(sink, " <span>with ");
        failures_write_cause_count(failed, sink);
        tc_sink_puts(sink, "</span>");
    }
}

static void write_verdict(const heading *self, tc_sink *sink, const tc_totals *totals,
                          const failures *failed) {
    tc_sink_puts(sink, "<h1>");
    if (tc_totals_are_red(totals)) {
        write_red_verdict(self, sink, totals, failed);
    } else if (self->failures_only) {
        tc_sink_puts(sink, "No test failed");
    } else if (totals->passed) {
        page_count(sink, totals->passed, "test");
        tc_sink_puts(sink, " passed");
    } else {
        tc_sink_puts(sink, totals->cases ? "All tests were skipped" : "No tests ran");
    }
    tc_sink_puts(sink, "</h1>\n");
}

static void write_times(tc_sink *sink, const tc_totals *totals, bool one_run) {
    tc_digits room;
    tc_time elapsed = 0;
    /* Suites overlap, and builds lie between them, so the clock and their sum tell different
     * things. */
    bool both = one_run && totals->suites > 1 && totals->start != TC_UNSET &&
                totals->end != TC_UNSET &&
                !__builtin_sub_overflow(totals->end, totals->start, &elapsed) && elapsed > 0;
    if (both)
        page_wrap(sink, "<li><b>", tc_format_duration(&room, elapsed), "</b> elapsed</li>\n");
    page_wrap(sink, "<li><b>", tc_format_duration(&room, totals->duration),
              both ? "</b> in suites</li>\n" : "</b></li>\n");
    page_wrap(sink, "<li><time>", tc_format_time(&room, totals->start, 0), "</time></li>\n");
}

static void write_facts(heading *self, tc_sink *sink, const tc_totals *totals) {
    tc_sink_puts(sink, "<ul id=\"facts\">\n<li>");
    page_count(sink, totals->suites, "suite");
    if (self->runs > 1) {
        tc_sink_puts(sink, " in ");
        page_count(sink, self->runs, "run");
    }
    tc_sink_puts(sink, "</li>\n");
    write_times(sink, totals, self->runs == 1);
    if (self->failures_only)
        tc_sink_puts(sink, "<li>the log does not name tests that passed</li>\n");
    if (self->runs == 1)
        tc_spool_copy(self->run_facts, sink);
    tc_sink_puts(sink, "</ul>\n");
}

/* A picture in SVG attributes, which no content policy blocks. */
static void write_shares(tc_sink *sink, const tally *tallies, uint64_t cases) {
    enum { WHOLE = 1000, THINNEST = 4 }; /* one failure in a million still shows */
    tc_sink_puts(sink, "<svg id=\"shares\" width=\"100%\" height=\"6\" aria-hidden=\"true\">");
    unsigned left = 0;
    for (const tally *item = tallies; item->status; item++) {
        if (!item->count || !item->colour)
            continue;
        /* Each runs to the end, and the next is drawn over it. */
        unsigned start = left < WHOLE - THINNEST ? left : WHOLE - THINNEST;
        tc_sink_printf(
            sink, "<rect class=\"%s\" x=\"%u.%u%%\" width=\"100%%\" height=\"6\" fill=\"%s\"/>",
            item->status, start / 10, start % 10, item->colour);
        unsigned width = (unsigned)(item->count * WHOLE / cases);
        left += width > THINNEST ? width : THINNEST;
    }
    tc_sink_puts(sink, "</svg>\n");
}

static void write_counts(tc_sink *sink, const tc_totals *totals) {
    const tally tallies[] = {
        {"fail", "failed", "#e5484d", totals->failed},
        {"error", totals->errors == 1 ? "error" : "errors", "#b04ab8", totals->errors},
        {"flaky", "flaky", NULL, totals->flaky},
        {"skip", "skipped", "#8b95a1", totals->skipped},
        {"pass", "passed", "#2da562", totals->passed},
        {0}};
    tc_sink_puts(sink, "<ul id=\"counts\">\n");
    for (const tally *item = tallies; item->status; item++) {
        if (!item->count)
            continue;
        tc_sink_printf(sink, "<li class=\"%s\"><b>", item->status);
        page_count(sink, item->count, "");
        tc_sink_printf(sink, "</b> %s</li>\n", item->label);
    }
    tc_sink_puts(sink, "</ul>\n");
    write_shares(sink, tallies, totals->cases);
}

void heading_write(heading *self, tc_sink *sink, const tc_totals *totals, const failures *failed) {
    bool red = tc_totals_are_red(totals);
    if (red)
        tc_buf_printf(&self->scratch, "%" PRIu64 " failed: ", totals->failed + totals->errors);
    tc_buf_append(&self->scratch, self->title.len ? self->title : TC_STR("Test report"));
    page_begin(sink, tc_buf_str(&self->scratch), red);

    tc_status verdict = red ? TC_FAIL : totals->passed || self->failures_only ? TC_PASS : TC_SKIP;
    tc_sink_printf(sink, "<header class=\"%s\">\n", tc_status_name(verdict));
    page_wrap(sink, "<p id=\"title\">", self->title, "</p>\n");
    write_verdict(self, sink, totals, failed);
    write_facts(self, sink, totals);
    write_counts(sink, totals);
    tc_sink_puts(sink, "</header>\n");
}

void heading_release(heading *self) {
    tc_buf_free(&self->run_name);
    tc_buf_free(&self->scratch);
    tc_spool_free(self->run_facts);
}
