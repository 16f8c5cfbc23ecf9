// What a solution gets in place of the clock and entropy: the same in every run, so that a game can be played again.
// The linker sends its calls here; build.py lists them.

#pragma once

#include <signal.h>
#include <sys/time.h>

#include <algorithm>

#include "mailbox.h"

namespace {

constexpr int FIXED_READINGS = 3;
int64_t clock_readings;  // In this call.

// Microseconds. Only a call that keeps reading the clock, as one that waits for a deadline does, sees real time pass.
int64_t tick() {
    static int64_t microseconds = 1'800'000'000'000'000, last_reading;
    int64_t now = ++clock_readings > FIXED_READINGS ? processor_nanoseconds() / 1000 : 0;
    microseconds += clock_readings > FIXED_READINGS + 1 ? std::max<int64_t>(now - last_reading, 1) : 1;
    last_reading = now;
    return microseconds;
}

}  // namespace

extern "C" {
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
void __wrap___assert_fail(const char* condition, const char*, unsigned line, const char*) {
    char text[500];
    snprintf(text, sizeof text, "%.400s at line %u", condition, line);
    stop(1, "failed the assertion ", text);
}

// The handler of SIGSEGV stays ours, since it maps the solution's memory.
int __real_sigaction(int, const struct sigaction*, struct sigaction*);
sighandler_t __real_signal(int, sighandler_t);
int __wrap_sigaction(int number, const struct sigaction* action, struct sigaction* old) {
    return __real_sigaction(number, number == SIGSEGV ? nullptr : action, old);
}
sighandler_t __wrap_signal(int number, sighandler_t handler) {
    return number == SIGSEGV ? SIG_DFL : __real_signal(number, handler);
}
}
