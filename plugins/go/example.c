/* Keeps what a failed example got and wanted from being read as frames. Go indents neither. */
#include "package.h"

void go_example_expect(go_package *package, tc_case *record, tc_status status) {
    go_example *example = &package->example;
    if (status != TC_FAIL || !go_name_is_example(tc_case_name(record)))
        return;
    example->package.len = 0;
    *example = (go_example){GO_EXAMPLE_FAILED, record, .package = example->package};
}

static void end_report(go_package *package) {
    package->example.stage = GO_EXAMPLE_NONE;
    /* Its event may have come amid its report. */
    if (package->json)
        go_test_explain(package, package->example.record, GO_WHY_FAILED);
}

static void read_got(go_example *example, tc_str line, const go_frame *frame) {
    example->verdicts += frame->kind == GO_FRAME_VERDICT;
    if (frame->kind == GO_FRAME_SUMMARY) {
        example->package.len = 0;
        tc_buf_append(&example->package, frame->name);
    }
    if (go_is_want(line))
        example->stage = GO_EXAMPLE_WANT;
}

/* Nothing ends the wanted text, but only other examples and a failure can come after it. The end
 * of a failed run is a quotation too, if the example got one like it. */
static bool may_follow(const go_package *package, const go_frame *frame) {
    const go_example *example = &package->example;
    if (frame->marked || (package->marked && !package->crash.traced))
        return frame->marked;
    if (frame->kind == GO_FRAME_VERDICT)
        return frame->status == TC_FAIL && !(example->quoting && example->verdicts);
    if (frame->kind == GO_FRAME_SUMMARY)
        return tc_status_is_failure(frame->status) &&
               !tc_str_equal(frame->name, tc_buf_str(&example->package));
    return frame->kind != GO_FRAME_NONE && go_name_is_example(frame->name);
}

static bool read_wanted(go_package *package, const tc_line *line, const go_frame *frame) {
    go_example *example = &package->example;
    go_frame glued;
    if (frame->kind == GO_FRAME_NONE && go_frame_find_glued(line->plain, &glued))
        frame = &glued;
    if (may_follow(package, frame)) {
        end_report(package);
        return false;
    }
    example->verdicts -= frame->kind == GO_FRAME_VERDICT && example->verdicts;
    example->quoting = example->quoting || frame->kind != GO_FRAME_NONE;
    package->current = example->record;
    go_machine_print(package, line);
    return true;
}

bool go_example_read(go_package *package, const tc_line *line, const go_frame *frame) {
    go_example *example = &package->example;
    tc_str text = tc_str_trim(line->plain);
    if (example->stage == GO_EXAMPLE_WANT)
        return read_wanted(package, line, frame);
    if (example->stage == GO_EXAMPLE_GOT)
        read_got(example, text, frame);
    else
        example->stage = tc_str_equal(text, TC_STR("got:")) ? GO_EXAMPLE_GOT : GO_EXAMPLE_NONE;
    if (example->stage == GO_EXAMPLE_NONE)
        return false;
    go_machine_write(package, example->record, line->text);
    go_machine_write(package, example->record, line->ended ? TC_STR("\n") : TC_STR(""));
    return true;
}

/* Before Go 1.20, and with -v, test2json makes events of the frames in a report. */
bool go_example_quotes(go_package *package, const go_event *event) {
    const go_example *example = &package->example;
    tc_str name = event->field[GO_TEST];
    if (example->stage == GO_EXAMPLE_FAILED || name.len == 0 ||
        tc_str_equal(name, tc_case_name(example->record)))
        return false;
    if (example->stage == GO_EXAMPLE_GOT || !go_name_is_example(name))
        return true;
    end_report(package);
    return false;
}
