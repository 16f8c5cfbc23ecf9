// Hosts a C++ solution: steps it, saves it and restores it. ../mailbox.py describes the protocol.
//
// The shim's own changing state is on the main stack or in private mappings, so that it is no part of an image.

#include <sys/resource.h>
#include <sys/time.h>
#include <ucontext.h>

#include <cstdio>
#include <iostream>
#include <unordered_map>

#include "heap.h"
#include "image.h"
#include "tiling.h"

extern "C" int __real_clock_gettime(clockid_t, timespec*);

namespace {

constexpr int EXIT_HOST_FULL = 87;
constexpr size_t MAX_RECORDS = 1'000'000, SCRUBBED_STACK = 16 << 10;

struct Record {
    int64_t state, block, row, column;
};
struct Mailbox {
    int64_t n, m, count;
    volatile int64_t done, heartbeat;
    int64_t game_nanoseconds, saving, unused;
    char fault[960], doubt[1024];
    Record records[MAX_RECORDS];
}* mailbox;

[[noreturn]] void stop(int status, const char* what, const char* detail = "") {
    snprintf(mailbox->fault, sizeof mailbox->fault, "%s%s", what, detail);
    _exit(status);
}
[[noreturn]] void stop_full() { stop(EXIT_HOST_FULL, "the solution's states filled the memory of its process"); }

// Before the solution's own constructors, which may already fail or print.
[[gnu::constructor(101)]] void open_mailbox(int, char** argv) {
    mailbox = static_cast<Mailbox*>(mmap(nullptr, sizeof(Mailbox), PROT_READ | PROT_WRITE, MAP_SHARED, atoi(argv[1]), 0));
    heap::set_up();
    if (heap::arena == MAP_FAILED) stop(EXIT_HOST_FULL, "the system refused address space for the solution's heap");
    heap::limit = atoll(argv[4]);
    rlimit none{};
    setrlimit(RLIMIT_CORE, &none);
    setvbuf(stdout, nullptr, _IONBF, 0);
}

// Output that sat in a buffer would be state.
struct Discard : std::streambuf {
    int overflow(int character) override { return traits_type::not_eof(character); }
};
void discard_output() {
    static Discard discard;
    for (auto* stream : {&std::cout, &std::cerr, &std::clog}) stream->rdbuf(&discard);
}

// Each call gets the same registers and a clean stack, so that nothing reaches it from an earlier one.
struct Caller {
    ucontext_t fresh, running, home;
    Record* record;
}* caller;

constexpr int FIXED_READINGS = 3;
int64_t clock_readings;  // In this call.

void enter_solution() {
    try {
        if (Record* record = caller->record) {
            int block = record->block;
            auto [row, column] = receive_block(block >> 3 & 1, block >> 2 & 1, block >> 1 & 1, block & 1);
            record->row = row, record->column = column;
        } else {
            init(mailbox->n, mailbox->m);
        }
    } catch (const std::bad_alloc&) {
        stop(1, "ran out of memory");
    } catch (const std::exception& error) {
        stop(1, "threw an exception: ", error.what());
    } catch (...) {
        stop(1, "threw an exception");
    }
}

void call(Record* record) {
    mailbox->heartbeat = mailbox->heartbeat + 1;
    if (heap::junk) memset(heap::stack_top() - SCRUBBED_STACK, heap::junk, SCRUBBED_STACK);
    caller->record = record;
    clock_readings = 0;
    caller->running = caller->fresh;
    makecontext(&caller->running, enter_solution, 0);
    swapcontext(&caller->home, &caller->running);
}

void call_on_clean_stack(Record* record) {
    memset(heap::stack_top() - SCRUBBED_STACK, 0, SCRUBBED_STACK);
    call(record);
}

struct Room : std::pmr::monotonic_buffer_resource {
    explicit Room(size_t bytes)
        : monotonic_buffer_resource(
              mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0), bytes,
              std::pmr::null_memory_resource()) {}
};

// The distinct images of one layer, each compared in full.
struct Layer {
    Room room{heap::limit / 2};
    std::pmr::vector<std::string_view> images{&room};
    std::pmr::unordered_map<std::string_view, int64_t> numbers{&room};

    int64_t number(std::string_view image) {
        if (auto found = numbers.find(image); found != numbers.end()) return found->second;
        void* copy = memcpy(room.allocate(image.size() + 1), image.data(), image.size());
        images.emplace_back(static_cast<char*>(copy), image.size());
        return numbers[images.back()] = images.size() - 1;
    }

    void clear() {
        images = decltype(images)(&room);
        numbers = decltype(numbers)(&room);
        room.release();
    }
};

int64_t processor_nanoseconds() {
    timespec now;
    __real_clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return now.tv_sec * 1'000'000'000 + now.tv_nsec;
}

// Microseconds on a clock that gives the same readings in every run, so that a game can be played again. Only a call
// that keeps reading it, as one that waits for a deadline does, sees real time pass.
int64_t tick() {
    static int64_t microseconds = 1'800'000'000'000'000, last_reading;
    int64_t now = ++clock_readings > FIXED_READINGS ? processor_nanoseconds() / 1000 : 0;
    microseconds += clock_readings > FIXED_READINGS + 1 ? std::max<int64_t>(now - last_reading, 1) : 1;
    last_reading = now;
    return microseconds;
}

}  // namespace

// The linker sends the solution's calls here; build.py lists them.
extern "C" {
void __wrap___assert_fail(const char* condition, const char*, unsigned, const char*) {
    stop(1, "failed the assertion ", condition);
}
int __wrap_clock_gettime(clockid_t, timespec* now) {
    int64_t microseconds = tick();
    return *now = {microseconds / 1'000'000, microseconds % 1'000'000 * 1000}, 0;
}
int __wrap_gettimeofday(timeval* now, void*) {
    int64_t microseconds = tick();
    return *now = {microseconds / 1'000'000, microseconds % 1'000'000}, 0;
}
time_t __wrap_time(time_t* now) { return now ? *now = tick() / 1'000'000 : tick() / 1'000'000; }
clock_t __wrap_clock() { return tick() % 1'000'000'000'000; }
pid_t __wrap_getpid() { return 4242; }
unsigned __wrap__ZNSt13random_device9_M_getvalEv(void*) {
    static uint64_t draws;
    return ++draws * 0x9e3779b97f4a7c15 >> 32;
}
}

int main(int, char** argv) {
    int commands = atoi(argv[2]), replies = atoi(argv[3]);
    Caller context;
    caller = &context;
    getcontext(&context.fresh);
    context.fresh.uc_stack = {.ss_sp = heap::stack_bottom(), .ss_flags = 0, .ss_size = heap::STACK};
    context.fresh.uc_link = &context.home;
    Room room(8 * Image::MAX_WRITTEN_BYTES);
    Image image(&room, stop_full);
    Layer layers[2], *current = layers, *next = layers + 1;

    for (char command; read(commands, &command, 1) == 1;) {
        std::span records(mailbox->records, mailbox->count);
        try {
            if (command == 'P' || command == 'S') {
                call_on_clean_stack(nullptr);
                discard_output();
            }
            if (command == 'P') {
                for (Record& record : records) call_on_clean_stack(&record), mailbox->done = mailbox->done + 1;
                mailbox->game_nanoseconds = processor_nanoseconds();
            } else if (command == 'S') {
                image.watch();
                current->number(image.save());
            } else if (command == 'T') {
                for (Record& record : records) {
                    Image::restore(current->images[record.state]);
                    call(&record);
                    record.state = next->number(image.save());
                    mailbox->done = mailbox->done + 1;
                }
            } else {
                std::swap(current, next);
                next->clear();
            }
        } catch (const std::bad_alloc&) {
            stop_full();
        }
        if (write(replies, &command, 1) != 1) break;
    }
    _exit(0);
}
