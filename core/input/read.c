/* Reads paths into one conversion. */
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "convert/conversion.h"
#include "input/log.h"

static tc_conversion *itself(void *data) { return data; }

void tc_conversion_read(tc_conversion *conversion, const char *const *paths, size_t count) {
    if (count > 1)
        conversion_name_inputs(conversion);
    for (size_t i = 0; i < count; i++) {
        bool standard = strcmp(paths[i], "-") == 0;
        struct log *log = log_open(conversion_context(conversion), standard ? "stdin" : paths[i],
                                   false, itself, conversion);
        int fd = standard ? dup(STDIN_FILENO) : open(paths[i], O_RDONLY | O_CLOEXEC);
        char block[64 << 10];
        ssize_t size = -1;
        while (fd >= 0 && (size = read(fd, block, sizeof block)) > 0) {
            conversion_tee(conversion, tc_str_make(block, (size_t)size));
            log_feed(log, tc_str_make(block, (size_t)size));
            conversion_flush(conversion);
        }
        log_close(log, size < 0 && errno != EINTR ? strerror(errno) : NULL);
        if (fd >= 0)
            close(fd);
    }
}
