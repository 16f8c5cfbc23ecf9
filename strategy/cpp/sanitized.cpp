// Plays games with a solution that was compiled with the sanitizers, on their heap. They report on standard error.

#include <pthread.h>

#include "stand_ins.h"

namespace {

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
    // Judges give a large stack, and only a new thread's can be chosen.
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 1 << 30);
    pthread_t thread;
    if (pthread_create(&thread, &attributes, play, argv)) stop(EXIT_HOST_FULL, "the system refused memory for a stack");
    pthread_join(thread, nullptr);
}
