// Saves and restores all the memory that a solution can write.
//
// The program is linked statically, so its data segment holds the C and C++ libraries' state as well as the solution's.
// That, the thread-local block and the heap are everything. They are write-protected after `init`, and the first write
// to a page records what it held. An image is the list of words that now differ, so equal images mean equal memory.

#pragma once

#include <link.h>

#include <memory_resource>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "arena.h"

extern "C" char __data_start[], _end[];

namespace {

[[noreturn]] void stop_full() {
    stop(EXIT_TOO_MANY_STATES, "the solution's states filled the memory of its process");
}

// Mappings of our own, which are not watched, up to a total size.
struct Mappings : std::pmr::memory_resource {
    size_t left;
    explicit Mappings(size_t bytes) : left(bytes) {}

    void* do_allocate(size_t bytes, size_t) override {
        if (bytes > left) stop_full();
        return left -= bytes, map(nullptr, bytes);
    }
    void do_deallocate(void* start, size_t bytes, size_t) override { left += bytes, munmap(start, bytes); }
    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

struct Room : std::pmr::monotonic_buffer_resource {
    Mappings mappings;
    explicit Room(size_t bytes) : monotonic_buffer_resource(1 << 20, &mappings), mappings(bytes) {}
    ~Room() { release(); }
};

class Image {
   public:
    void watch() {
        watcher = this;
        arena->on_protected_write = [](char* address) { return watcher->on_write(address); };
        dl_iterate_phdr(add_thread_locals, this);
        for (char* chunk : std::span(arena->heap_chunks, arena->heap_count)) protect({chunk, HEAP_CHUNK}, PROT_READ);
        protect(regions[0], PROT_READ);
    }

    // The image of memory as it is now. Memory is left as it was after `init`.
    std::string_view save() {
        changes.clear();
        for (auto [now, before, words] : spans) {
            if (!memcmp(now, before, 8 * words)) continue;
            for (size_t start = 0; start < words; start += 32) {
                size_t count = std::min<size_t>(32, words - start);
                if (!memcmp(now + start, before + start, 8 * count)) continue;
                for (size_t i = start; i < start + count; i++)
                    if (now[i] != before[i]) changes.push_back({now + i, std::exchange(now[i], before[i])});
            }
        }
        return {reinterpret_cast<char*>(changes.data()), changes.size() * sizeof(Change)};
    }

    static void restore(std::string_view image) {
        for (auto [word, value] : std::span(reinterpret_cast<const Change*>(image.data()), image.size() / sizeof(Change)))
            *word = value;
    }

   private:
    struct Span {
        uint64_t *now, *before;
        size_t words;
    };
    struct Change {
        uint64_t *word, value;
    };

    static constexpr size_t MAX_WRITTEN_BYTES = 64 << 20;
    static inline Image* watcher;
    Room room{16 * MAX_WRITTEN_BYTES};
    const size_t page = getpagesize();
    const std::span<char> regions[2] = {{page_of(__data_start), _end}, {arena->heap, HEAP}};
    std::pmr::vector<Span> spans{&room};
    std::pmr::vector<Change> changes{&room};
    char* last_page = nullptr;

    char* page_of(char* address) const { return address - reinterpret_cast<uintptr_t>(address) % page; }

    void add(void* start, size_t bytes) {
        void* copy = memcpy(room.allocate(bytes), start, bytes);
        spans.push_back({static_cast<uint64_t*>(start), static_cast<uint64_t*>(copy), bytes / 8});
    }

    static int add_thread_locals(dl_phdr_info* info, size_t, void* image) {
        for (auto& segment : std::span(info->dlpi_phdr, info->dlpi_phnum))
            if (segment.p_type == PT_TLS) static_cast<Image*>(image)->add(info->dlpi_tls_data, (segment.p_memsz + 7) & -8);
        return 0;
    }

    static void protect(std::span<char> pages, int access) {
        if (mprotect(pages.data(), pages.size(), access)) stop_full();
    }

    bool on_write(char* address) {
        auto holds = [&](auto region) { return region.data() <= address && page_of(address) < region.data() + region.size(); };
        if (std::ranges::none_of(regions, holds) || page_of(address) == last_page) return false;
        if (spans.size() > MAX_WRITTEN_BYTES / page) stop_full();
        last_page = page_of(address);
        protect({last_page, page}, PROT_READ | PROT_WRITE);
        add(last_page, page);
        return true;
    }
};

}  // namespace
