// Plays games as a judge's stub does, on an ordinary heap and stack. Sanitizers, if any, report on standard error.

#include <malloc.h>
#include <pthread.h>

#include "stand_ins.h"

namespace {

constexpr size_t STACK = 1 << 30;

void call(Record* record) {
    // Drop what the solution has printed, to leave room for a report.
    if (lseek(STDERR_FILENO, 0, SEEK_CUR) > 0 && ftruncate(STDERR_FILENO, 0) == 0) lseek(STDERR_FILENO, 0, SEEK_SET);
    clock_readings = 0;
    enter_solution(record);
}

void* play(void* argv) {
    serve(static_cast<char**>(argv), [](char command) { command == 'I' ? call(nullptr) : for_each_record(call); });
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
    if (pthread_create(&thread, &attributes, play, argv)) stop(EXIT_HOST_FULL, "the system refused memory for a stack");
    pthread_join(thread, nullptr);
}
