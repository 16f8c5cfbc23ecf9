// Hosts a C++ solution: steps it, saves it and restores it.
//
// The shim's own changing state is on the main stack or in private mappings, so that it is no part of an image.

#include <ucontext.h>

#include <iostream>
#include <unordered_map>

#include "heap.h"
#include "image.h"

namespace {

// Output that sat in a buffer would be state.
struct Discard : std::streambuf {
    int overflow(int character) override { return traits_type::not_eof(character); }
};
void discard_output() {
    static Discard discard;
    if (output_counts) return;
    for (auto* stream : {&std::cout, &std::cerr, &std::clog}) stream->rdbuf(&discard);
}

// Each call gets the same registers and the same stack, so that nothing reaches it from an earlier one.
struct Caller {
    ucontext_t fresh, running, home;
    Record* record;
}* caller;

void call(Record* record) {
    arena->wipe_stack();
    caller->record = record;
    clock_readings = 0;
    caller->running = caller->fresh;
    makecontext(&caller->running, [] { enter_solution(caller->record); }, 0);
    swapcontext(&caller->home, &caller->running);
}

// The distinct images of one layer, each compared in full.
struct Layer {
    Room room{arena->heap_limit / 2};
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

}  // namespace

int main(int, char** argv) {
    mailbox->stage = OURS;
    set_up_arena();
    Caller context;
    caller = &context;
    getcontext(&context.fresh);
    context.fresh.uc_stack = {.ss_sp = arena->stack, .ss_flags = 0, .ss_size = STACK};
    context.fresh.uc_link = &context.home;
    Image image;
    Layer layers[2], *current = layers, *next = layers + 1;

    serve(argv, [&](char command) {
        if (command == 'I' || command == 'S') call(nullptr), discard_output();
        if (command == 'P') for_each_record(call);
        if (command == 'S') image.watch(), current->number(image.save());
        if (command == 'A') std::swap(current, next), next->clear();
        if (command == 'T')
            for_each_record([&](Record* record) {
                Image::restore(current->images[record->state]);
                call(record);
                record->state = next->number(image.save());
            });
    });
}
