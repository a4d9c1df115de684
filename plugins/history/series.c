/* The cells of a series. Each has a tag and a value. A mark's value is its time, and it belongs to
 * the visit after the previous mark's. Cells with other tags say more about the next mark. */
#include "series.h"

enum { TAG_VISIT = MARK_MIXED + 1, TAG_CAUSE, TAG_SEED };
enum { TAG_BITS = 4, TAG_MASK = (1 << TAG_BITS) - 1, UNTIMED = (1 << (32 - TAG_BITS)) - 1 };

/* Small blocks waste little, where a buffer that doubles would waste up to half. */
enum { BLOCK_CELLS = 30 };
struct block {
    struct block *next;
    uint32_t cells[BLOCK_CELLS]; /* 0 is the end */
};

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

static void add_cell(struct series *series, tc_arena *arena, unsigned tag, uint32_t value) {
    if (!series->last || series->used == BLOCK_CELLS) {
        struct block *block = tc_arena_alloc(arena, sizeof *block);
        if (!block)
            return;
        *(series->last ? &series->last->next : &series->first) = block;
        series->last = block;
        series->used = 0;
    }
    series->last->cells[series->used++] = value << TAG_BITS | tag;
}

void series_add(struct series *series, tc_arena *arena, const struct result *result) {
    if (result->visit != series->next_visit)
        add_cell(series, arena, TAG_VISIT, result->visit);
    if (result->cause)
        add_cell(series, arena, TAG_CAUSE, result->cause);
    if (result->seed)
        add_cell(series, arena, TAG_SEED, result->seed);
    add_cell(series, arena, result->mark, time_pack(result->time));
    series->next_visit = result->visit + 1;
}

struct series_reader series_open(const struct series *series) {
    return (struct series_reader){.block = series->first};
}

static uint32_t read_cell(struct series_reader *reader) {
    if (reader->at == BLOCK_CELLS) {
        reader->block = reader->block->next;
        reader->at = 0;
    }
    return reader->block ? reader->block->cells[reader->at++] : 0;
}

bool series_read(struct series_reader *reader, struct result *result) {
    *result = (struct result){.visit = reader->next_visit};
    for (uint32_t cell; (cell = read_cell(reader));) {
        uint32_t tag = cell & TAG_MASK, value = cell >> TAG_BITS;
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
