// The addresses of the solution's heap and stack. Memory is mapped there a chunk at a time, at the first touch, so the
// process takes little more address space than the solution uses.
//
// Before each call every mapped chunk of the stack is filled with one byte, and so is a chunk when it is mapped. Nothing
// on the stack therefore reaches a call from an earlier one, however deep, in a search or in a game.

#pragma once

#include <cstring>

#include "stand_ins.h"

namespace {

constexpr size_t REGION = size_t{1} << 30, HEAP = 28 * REGION, GUARD = 64 << 20, STACK = REGION - GUARD;
constexpr size_t HEAP_CHUNK = 1 << 20, SMALLEST_STACK_CHUNK = 16 << 10, HANDLER_STACK = 256 << 10;

[[noreturn]] void stop_refused() { stop(EXIT_REFUSED, "the system refused memory to the solution's process"); }

char* map(void* address, size_t bytes) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (address ? MAP_FIXED_NOREPLACE : 0);
    void* mapped = mmap(address, bytes, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (mapped == MAP_FAILED || (address && mapped != address)) stop_refused();
    return static_cast<char*>(mapped);
}

int64_t from_setting(const char* name) { return getenv(name) ? atoll(getenv(name)) : 0; }

// It has a mapping of its own, so that it is no part of the solution's state.
struct Arena {
    char* const heap = reinterpret_cast<char*>(64 * REGION + from_setting("SHIFT") * (5 * REGION + (17 << 16)));
    char* const stack = heap + HEAP + GUARD;
    const int heap_junk = from_setting("HEAP_JUNK"), stack_junk = from_setting("STACK_JUNK");
    const size_t heap_limit = from_setting("MEMORY_BYTES");
    const size_t stack_chunk = std::max<size_t>(SMALLEST_STACK_CHUNK, getpagesize());
    bool (*on_protected_write)(char* address) = nullptr;  // Says whether the write may now be tried again.
    size_t heap_count = 0, stack_count = 0, calls = 0;
    char *heap_chunks[HEAP / HEAP_CHUNK], *stack_chunks[STACK / SMALLEST_STACK_CHUNK];

    bool map_chunk_at(char* address) {
        if (heap <= address && address < heap + HEAP) {
            char* chunk = heap_chunks[heap_count++] = map(address - (address - heap) % HEAP_CHUNK, HEAP_CHUNK);
            if (heap_junk && chunk < heap + HEAP - REGION) memset(chunk, heap_junk, HEAP_CHUNK);  // Not in the books.
            if (on_protected_write && mprotect(chunk, HEAP_CHUNK, PROT_READ)) stop_refused();
        } else if (stack <= address && address < stack + STACK) {
            fill(stack_chunks[stack_count++] = map(address - (address - stack) % stack_chunk, stack_chunk));
        } else {
            return false;
        }
        return true;
    }

    void fill(char* chunk) { memset(chunk, stack_junk, stack_chunk); }

    void wipe_stack() {
        // Now and then start afresh, or one deep call would slow all that follow.
        if (calls++ % 64 == 1 && stack_count > 4) munmap(stack, STACK), stack_count = 0;
        for (char* chunk : std::span(stack_chunks, stack_count)) fill(chunk);
    }
}* arena;

void on_segmentation_fault(int, siginfo_t* info, void*) {
    char* address = static_cast<char*>(info->si_addr);
    if (info->si_code == SEGV_MAPERR && arena->map_chunk_at(address)) return;
    if (info->si_code == SEGV_ACCERR && arena->on_protected_write && arena->on_protected_write(address)) return;
    __real_signal(SIGSEGV, SIG_DFL);
    raise(SIGSEGV);
}

// The C library allocates before any code of ours runs, so the first allocation may have to do this.
void set_up_arena() {
    if (arena) return;
    arena = new (map(nullptr, sizeof(Arena))) Arena;
    stack_t handler_stack{.ss_sp = map(nullptr, HANDLER_STACK), .ss_flags = 0, .ss_size = HANDLER_STACK};
    sigaltstack(&handler_stack, nullptr);
    struct sigaction action {};
    action.sa_sigaction = on_segmentation_fault;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    __real_sigaction(SIGSEGV, &action, nullptr);
}

}  // namespace
