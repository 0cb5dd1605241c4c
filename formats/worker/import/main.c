/* veneer-import: runs the decoders that may crash, hang or hoard memory on a damaged file. */
#include "worker/import/import.h"

#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

int main(int count, char **arguments) {
    struct stat input;
    if (count != 3 || fstat(STDIN_FILENO, &input) || !S_ISREG(input.st_mode))
        refuse("veneer-import is a part of Veneer, which runs it when it loads a model");
    size_t size = (size_t)input.st_size;
    char *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, STDIN_FILENO, 0);
    if (bytes == MAP_FAILED)
        refuse("the file is empty");
    /* The parent keeps the time limit, so a hung worker must not outlive it. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    limit_memory(strtoul(arguments[2], NULL, 10));
    static char buffer[1 << 16];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    if (strcmp(arguments[1], "draco") == 0)
        send_draco(bytes, size);
    else
        send_scene(&(import){.format = arguments[1], .bytes = bytes, .size = size});
    /* Nothing is freed: taking a large scene apart would only keep the parent waiting. */
    _exit(fflush(stdout) ? 1 : 0);
}
