/* Holds each of GitLab's lines until the next shows whether it goes on. */
#include "input/joiner.h"

#include "input/prefix.h"

void joiner_init(struct joiner *joiner, raw_line_fn *fn, void *data) {
    *joiner = (struct joiner){.joined = {.fn = fn, .data = data}};
}

void joiner_flush(struct joiner *joiner) {
    if (joiner->holds && joiner->ended)
        lines_feed(&joiner->joined, TC_STR("\n"));
    else if (joiner->holds)
        lines_end(&joiner->joined);
    joiner->holds = false;
}

static void hold(struct joiner *joiner, tc_str text, bool ended) {
    joiner->holds = true;
    joiner->ended = ended;
    lines_feed(&joiner->joined, text);
}

static __attribute__((noinline)) void join(struct joiner *joiner, const struct raw_line *line) {
    tc_str rest = line->text;
    struct channel channel = line->continued ? (struct channel){0} : prefix_eat_channel(&rest);
    bool goes_on = line->continued || (channel.continues && memcmp(channel.name, joiner->channel,
                                                                   sizeof joiner->channel) == 0);
    if (joiner->holds && goes_on) {
        hold(joiner, rest, line->ended);
        return;
    }
    joiner_flush(joiner);
    if (!channel.name) {
        joiner->joined.fn(joiner->joined.data, line);
        return;
    }
    memcpy(joiner->channel, channel.name, sizeof joiner->channel);
    joiner->joined.count = line->number - 1;
    hold(joiner, line->text, line->ended);
}

void joiner_take(void *data, const struct raw_line *line) {
    struct joiner *joiner = data;
    /* GitLab's lines start with the year, which keeps most others on the short way. */
    if (joiner->holds || (line->text.len && line->text.ptr[0] == '2'))
        join(joiner, line);
    else
        joiner->joined.fn(joiner->joined.data, line);
}

void joiner_free(struct joiner *joiner) { lines_free(&joiner->joined); }
