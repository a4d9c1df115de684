/* Reads a file without ever sleeping through an interrupt. */
#include "input/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#include "convert/conversion.h"

/* A signal ends a wait at once. This bounds the delay when it comes just before the wait, or when
 * the interrupt comes from another thread. */
enum { WAIT_MILLISECONDS = 100 };
/* Large enough for two threads to share; see lookahead.h. */
enum { BLOCK_SIZE = 512 << 10 };

static bool is_wanted(const struct file *file) {
    return !file->conversion ||
           (!conversion_is_interrupted(file->conversion) && conversion_is_alive(file->conversion));
}

static bool is_ready(const struct file *file) {
    struct pollfd wanted = {.fd = file->fd, .events = POLLIN};
    if (!file->may_block || poll(&wanted, 1, 0) > 0)
        return true;
    if (file->conversion)
        conversion_flush(file->conversion);
    return poll(&wanted, 1, WAIT_MILLISECONDS) > 0;
}

static tc_str pull_file(struct supply *supply) {
    struct file *file = (struct file *)supply;
    while (is_wanted(file)) {
        if (!is_ready(file))
            continue;
        ssize_t size = read(file->fd, file->block, BLOCK_SIZE);
        if (size >= 0) {
            tally_add_bytes(file->tally, (uint64_t)size);
            return tc_str_make(file->block, (size_t)size);
        }
        if (errno != EINTR && errno != EAGAIN)
            return supply_fail(supply, "cannot be read: %s", strerror(errno));
    }
    return TC_STR("");
}

void file_open(struct file *file, const struct walk_file *found, struct tally *tally,
               tc_conversion *conversion) {
    *file = (struct file){.supply.pull = pull_file,
                          .fd = -1,
                          .may_block = !S_ISREG(found->status.st_mode),
                          .tally = tally,
                          .conversion = conversion};
    /* Without O_NONBLOCK, opening a FIFO would wait for its writer. */
    if (!found->error)
        file->fd = path_is_stdin(found->path)
                       ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                       : open(found->path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (file->fd < 0)
        supply_fail(&file->supply, "cannot be read: %s",
                    strerror(found->error ? found->error : errno));
    else if (!(file->block = tc_realloc(NULL, BLOCK_SIZE, 1)))
        supply_fail(&file->supply, "out of memory");
    else if (file->may_block)
        fcntl(file->fd, F_SETPIPE_SZ, BLOCK_SIZE);
}

void file_close(struct file *file) {
    if (file->fd >= 0)
        close(file->fd);
    free(file->block);
    supply_free(&file->supply);
}
