// Hosts a solution of the Path Game, in the protocol that ../path.py describes.

#include <sys/prctl.h>
#include <sys/wait.h>

#include <string>
#include <vector>

#include "plain.cpp"

std::string charos_judge(std::vector<std::string>&);

namespace {

char cells[2][1 << 12];  // Not on the heap, where a later board would find what is left of them.
int width, seconds_allowed;

[[noreturn]] void judge_and_exit(int answers) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    itimerval limit{{}, {seconds_allowed, 0}};
    setitimer(ITIMER_PROF, &limit, nullptr);
    std::vector<std::string> rows{std::string(cells[0], width), std::string(cells[1], width)};
    std::string winner = charos_judge(rows);
    if (winner != "Snuke" && winner != "Sothe") stop(1, "returned ", ('"' + winner.substr(0, 40) + '"').c_str());
    char wins = winner == "Snuke";
    _exit(write(answers, &wins, 1) != 1);
}

// Each board gets a process of its own, as at TopCoder, so that no global keeps anything from the last.
int judge_apart() {
    int ends[2];
    pid_t child = pipe(ends) ? -1 : fork();
    if (child < 0) stop(EXIT_REFUSED, "the system refused a process for a board");
    if (!child) judge_and_exit(ends[1]);
    close(ends[1]);
    char wins;
    int status;
    bool has_answered = read(ends[0], &wins, 1) == 1;
    close(ends[0]);
    waitpid(child, &status, 0);
    if (has_answered) return wins;
    if (!WIFSIGNALED(status)) _exit(WEXITSTATUS(status));
    if (WTERMSIG(status) == SIGPROF)
        stop(1, "gave no answer within ", (std::to_string(seconds_allowed) + " s").c_str());
    raise(WTERMSIG(status));
    _exit(1);
}

}  // namespace

void init(int seconds, int) { seconds_allowed = seconds; }

std::pair<int, int> receive_block(int top, int bottom, int, int is_end) {
    if (!is_end) return cells[0][width] = ".#"[top], cells[1][width++] = ".#"[bottom], std::pair(0, 0);
    int answer = judge_apart();
    width = 0;
    return {answer, 0};
}
