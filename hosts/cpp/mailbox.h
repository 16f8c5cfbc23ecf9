// Our end of the protocol that ../mailbox.py describes, for both programs that host a C++ solution.
//
// In these files all but the C library's own names are in an unnamed namespace, so that none can meet a solution's.

#pragma once

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <exception>
#include <iostream>
#include <new>
#include <span>
#include <system_error>

#include "tiling.h"

extern "C" int __real_clock_gettime(clockid_t, timespec*);

namespace {

constexpr int EXIT_REFUSED = 87, EXIT_OUT_OF_MEMORY = 88, EXIT_TOO_MANY_STATES = 89;
enum Stage : int64_t { OURS, LOADING, INIT, BLOCK, EXIT };

struct Record {
    int64_t state, block, row, column;
};
struct Mailbox {
    int64_t n, m, count;
    volatile int64_t done, heartbeat;
    int64_t game_nanoseconds;
    volatile int64_t stage, unused;
    char fault[960], doubt[1024];
    Record records[4096];
}* mailbox;
bool short_of_memory;  // The system allows less than a judge does.
bool output_counts;

[[noreturn]] void stop(int status, const char* what, const char* detail = "") {
    if (mailbox) snprintf(mailbox->fault, sizeof mailbox->fault, "%s%s", what, detail);
    _exit(status);
}

// Before the solution's own constructors, which may already fail or print.
[[gnu::constructor(101)]] void open_mailbox(int, char** argv) {
    void* shared = mmap(nullptr, sizeof(Mailbox), PROT_READ | PROT_WRITE, MAP_SHARED, atoi(argv[1]), 0);
    if (shared == MAP_FAILED) _exit(EXIT_REFUSED);
    mailbox = static_cast<Mailbox*>(shared);
    rlimit none{};
    setrlimit(RLIMIT_CORE, &none);
    rlimit stack;  // For those constructors, which run on the main stack.
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = std::min<rlim_t>(stack.rlim_max, 1 << 30);
    setrlimit(RLIMIT_STACK, &stack);
    setvbuf(stdout, nullptr, _IONBF, 0);
    output_counts = strcmp(getenv("OUTPUT"), "DISCARDED");
    mailbox->stage = LOADING;
}

int64_t processor_nanoseconds() {
    timespec now;
    __real_clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return now.tv_sec * 1'000'000'000 + now.tv_nsec;
}

// Calls `receive_block` for a record, or `init` for none.
void enter_solution(Record* record) {
    mailbox->heartbeat = mailbox->heartbeat + 1;
    mailbox->stage = record ? BLOCK : INIT;
    try {
        if (record) {
            int block = record->block;
            auto [row, column] = receive_block(block >> 3 & 1, block >> 2 & 1, block >> 1 & 1, block & 1);
            record->row = row, record->column = column;
        } else {
            init(mailbox->n, mailbox->m);
        }
        if (output_counts) std::cout.flush(), std::clog.flush(), fflush(stdout);
    } catch (const std::bad_alloc&) {
        if (short_of_memory) stop(EXIT_REFUSED, "the system allows the solution less memory than a judge does");
        stop(EXIT_OUT_OF_MEMORY, "ran out of memory");
    } catch (const std::system_error& error) {
        bool is_refused = error.code() == std::errc::resource_unavailable_try_again;
        stop(is_refused ? EXIT_REFUSED : 1, is_refused ? "the system refused a thread: " : "threw an exception: ", error.what());
    } catch (const std::exception& error) {
        stop(1, "threw an exception: ", error.what());
    } catch (...) {
        stop(1, "threw an exception");
    }
    mailbox->stage = OURS;
}

template <class Action>
void for_each_record(Action action) {
    for (Record& record : std::span(mailbox->records, mailbox->count)) action(&record), mailbox->done = mailbox->done + 1;
}

template <class Obey>
[[noreturn]] void serve(char** argv, Obey obey) {
    int commands = atoi(argv[2]), replies = atoi(argv[3]);
    mailbox->stage = OURS;
    for (char command; read(commands, &command, 1) == 1;) {
        obey(command);
        mailbox->game_nanoseconds = processor_nanoseconds();
        if (write(replies, &command, 1) != 1) break;
    }
    _exit(0);
}

}  // namespace
