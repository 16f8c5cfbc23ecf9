// Saves and restores all the memory that a solution can write.
//
// The program is linked statically, so its data segment holds the C and C++ libraries' state as well as the solution's.
// That, the thread-local block and the heap are everything. They are write-protected after `init`, and the first write
// to a page records what it held. An image is the list of words that now differ, so equal images mean equal memory.

#include <link.h>
#include <signal.h>
#include <unistd.h>

#include <memory_resource>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

extern "C" char __data_start[], _end[];

class Image {
   public:
    static constexpr size_t MAX_WRITTEN_BYTES = 64 << 20;

    // Everything that the image keeps about itself lives in `room`, which is not watched.
    Image(std::pmr::memory_resource* room, void (*on_full)()) : room(room), on_full(on_full), spans(room), changes(room) {}

    void watch() {
        watcher = this;
        stack_t handler_stack{.ss_sp = room->allocate(1 << 20), .ss_flags = 0, .ss_size = 1 << 20};
        sigaltstack(&handler_stack, nullptr);
        struct sigaction action {};
        action.sa_sigaction = [](int, siginfo_t* info, void*) { watcher->on_write(static_cast<char*>(info->si_addr)); };
        action.sa_flags = SA_SIGINFO | SA_ONSTACK;
        sigaction(SIGSEGV, &action, nullptr);
        spans.reserve(MAX_WRITTEN_BYTES / page + 2);
        dl_iterate_phdr(add_thread_locals, this);
        for (auto region : regions) mprotect(region.data(), region.size(), PROT_READ);
        madvise(heap::stack_bottom(), heap::STACK, MADV_DONTNEED);
        mprotect(heap::stack_bottom(), heap::STACK, PROT_READ);
    }

    // The image of memory as it is now. Memory is left as it was after `init`.
    std::string_view save() {
        memset(deepest, 0, heap::stack_top() - deepest);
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

    static inline Image* watcher;
    std::pmr::memory_resource* room;
    void (*on_full)();
    const size_t page = sysconf(_SC_PAGESIZE);
    const std::span<char> regions[2] = {{page_of(__data_start), _end}, {heap::arena, heap::ARENA - heap::REGION}};
    char* deepest = heap::stack_top();  // The stack is no part of an image: it is wiped after each call.
    std::pmr::vector<Span> spans;
    std::pmr::vector<Change> changes;
    char* last_page = nullptr;

    char* page_of(char* address) const { return address - reinterpret_cast<uintptr_t>(address) % page; }

    void add(void* start, size_t bytes) {
        void* copy = memcpy(room->allocate(bytes), start, bytes);
        spans.push_back({static_cast<uint64_t*>(start), static_cast<uint64_t*>(copy), bytes / 8});
    }

    static int add_thread_locals(dl_phdr_info* info, size_t, void* image) {
        for (auto& segment : std::span(info->dlpi_phdr, info->dlpi_phnum))
            if (segment.p_type == PT_TLS) static_cast<Image*>(image)->add(info->dlpi_tls_data, (segment.p_memsz + 7) & -8);
        return 0;
    }

    void on_write(char* address) {
        if (heap::stack_bottom() <= address && address < deepest) {
            deepest = page_of(address);
            mprotect(deepest, heap::stack_top() - deepest, PROT_READ | PROT_WRITE);
            return;
        }
        auto holds = [&](auto region) { return region.data() <= address && page_of(address) < region.data() + region.size(); };
        if (std::ranges::none_of(regions, holds) || page_of(address) == last_page) {
            signal(SIGSEGV, SIG_DFL);  // A real crash, which happens again on return.
            return;
        }
        last_page = page_of(address);
        if (spans.size() == spans.capacity() || mprotect(last_page, page, PROT_READ | PROT_WRITE)) on_full();
        add(last_page, page);
    }
};
