// peak_memory FILE PROGRAM [ARGUMENT...]
// Runs the program and writes its peak resident memory to FILE, in bytes. Python cannot measure this itself: a child
// starts with its parent's peak.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <fstream>

#ifdef __APPLE__
constexpr long long unit = 1;
#else
constexpr long long unit = 1024;
#endif

int main(int argc, char** argv) {
    if (argc < 3) return 2;
    pid_t child = fork();
    if (child == 0) {
        execvp(argv[2], argv + 2);
        perror(argv[2]);
        _exit(127);
    }
    int status;
    rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0) return 2;
    std::ofstream(argv[1]) << usage.ru_maxrss * unit;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
