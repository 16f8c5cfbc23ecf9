// Plays games as a judge's stub does, on an ordinary heap and stack. Sanitizers, if any, report on standard error.

#include <malloc.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "stand_ins.h"

namespace {

constexpr size_t STACK = 1 << 30;

void call(Record* record) {
    // Drop what the solution has printed, to leave room for a report.
    if (lseek(STDERR_FILENO, 0, SEEK_CUR) > 0 && ftruncate(STDERR_FILENO, 0) == 0) lseek(STDERR_FILENO, 0, SEEK_SET);
    clock_readings = 0;
    enter_solution(record);
}

[[noreturn]] void end() {
    mailbox->heartbeat = mailbox->heartbeat + 1;
    mailbox->stage = EXIT;
    signal(SIGPIPE, SIG_IGN);  // The grader has had its answers.
    exit(0);
}

// A game that ends badly ends this process in the same way.
void play_apart(std::span<Record> game) {
    pid_t child = fork();
    if (child < 0) stop(EXIT_REFUSED, "the system refused another process");
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        call(nullptr);
        for (Record& record : game) call(&record), mailbox->done = mailbox->done + 1;
        end();
    }
    int status;
    waitpid(child, &status, 0);
    if (WIFSIGNALED(status)) __real_signal(WTERMSIG(status), SIG_DFL), raise(WTERMSIG(status));
    if (status || mailbox->stage != EXIT) _exit(WEXITSTATUS(status));
    mailbox->stage = OURS;
}

void* play(void* argv) {
    serve(static_cast<char**>(argv), [](char command) {
        if (command == 'I') call(nullptr);
        if (command == 'P') for_each_record(call);
        if (command == 'X') end();
        int64_t length = mailbox->n * mailbox->m;
        for (int64_t start = 0; command == 'G' && start < mailbox->count; start += length)
            play_apart({mailbox->records + start, size_t(length)});
    });
}

}  // namespace

int main(int, char** argv) {
    mailbox->stage = OURS;
    rlimit report_size{16 << 20, 16 << 20};
    setrlimit(RLIMIT_FSIZE, &report_size);
    signal(SIGXFSZ, SIG_IGN);
    // The address sanitizer reserves far more, and has a limit of its own.
    if (!getenv("ASAN_OPTIONS")) {
        mallopt(M_ARENA_MAX, 1);
        rlim_t bytes = atoll(getenv("MEMORY_BYTES")) + STACK;
        rlimit memory{bytes, bytes};
        short_of_memory = setrlimit(RLIMIT_AS, &memory);
    }
    // Judges give a large stack, and only a new thread's can be chosen.
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK);
    pthread_t thread;
    if (pthread_create(&thread, &attributes, play, argv)) stop(EXIT_REFUSED, "the system refused memory for a stack");
    pthread_join(thread, nullptr);
}
