/* The cells of a series. Each has a tag and a value. A mark's value is its time, and it belongs to
 * the visit after the previous mark's. Cells with other tags say more about the next mark. */
#include "series.h"

enum { TAG_VISIT = MARK_MIXED + 1, TAG_CAUSE, TAG_SEED };
enum { TAG_BITS = 4, TAG_MASK = (1 << TAG_BITS) - 1, UNTIMED = (1 << (32 - TAG_BITS)) - 1 };

/* A time is a float without its sign and its lowest bits. */
union time_bits {
    float time;
    uint32_t bits;
};

static uint32_t time_pack(float time) {
    return time >= 0 ? (union time_bits){.time = time}.bits << 1 >> TAG_BITS : UNTIMED;
}

static float time_unpack(uint32_t value) {
    return value == UNTIMED ? NO_TIME : (union time_bits){.bits = value << (TAG_BITS - 1)}.time;
}

static void add_cell(struct series *series, unsigned tag, uint32_t value) {
    uint32_t *cell = tc_buf_extend(&series->cells, sizeof *cell);
    if (cell)
        *cell = value << TAG_BITS | tag;
}

void series_add(struct series *series, const struct result *result) {
    if (result->visit != series->next_visit)
        add_cell(series, TAG_VISIT, result->visit);
    if (result->cause)
        add_cell(series, TAG_CAUSE, result->cause);
    if (result->seed)
        add_cell(series, TAG_SEED, result->seed);
    add_cell(series, result->mark, time_pack(result->time));
    series->next_visit = result->visit + 1;
}

struct series_reader series_open(const struct series *series) {
    const uint32_t *cells = (const uint32_t *)series->cells.ptr;
    return (struct series_reader){cells, cells ? cells + series->cells.len / sizeof *cells : NULL,
                                  0};
}

bool series_read(struct series_reader *reader, struct result *result) {
    *result = (struct result){.visit = reader->next_visit};
    while (reader->at != reader->end) {
        uint32_t tag = *reader->at & TAG_MASK, value = *reader->at >> TAG_BITS;
        reader->at++;
        if (tag == TAG_VISIT) {
            result->visit = value;
        } else if (tag == TAG_CAUSE) {
            result->cause = value;
        } else if (tag == TAG_SEED) {
            result->seed = value;
        } else {
            result->mark = (enum mark)tag;
            result->time = time_unpack(value);
            reader->next_visit = result->visit + 1;
            return true;
        }
    }
    return false;
}
