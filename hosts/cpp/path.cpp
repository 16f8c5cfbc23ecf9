// Hosts a solution of the Path Game, in the protocol that ../path.py describes.

#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <string>
#include <vector>

#include "plain.cpp"

std::string charos_judge(std::vector<std::string>&);

namespace {

constexpr int IDLE_FACTOR = 6;
std::vector<std::string> rows(2);
int seconds_allowed;

[[noreturn]] void judge_and_exit(int answers) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    itimerval limit{{}, {seconds_allowed, 0}};
    setitimer(ITIMER_PROF, &limit, nullptr);
    alarm(IDLE_FACTOR * seconds_allowed);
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
    // The child keeps its own time, so our wait must not look like a hang.
    for (pollfd answer{ends[0], POLLIN, 0}; poll(&answer, 1, 50) <= 0;) mailbox->heartbeat = mailbox->heartbeat + 1;
    char wins;
    int status;
    bool has_answered = read(ends[0], &wins, 1) == 1;
    close(ends[0]);
    waitpid(child, &status, 0);
    if (has_answered) return wins;
    if (!WIFSIGNALED(status)) _exit(WEXITSTATUS(status));
    if (WTERMSIG(status) == SIGPROF || WTERMSIG(status) == SIGALRM)
        stop(1, "gave no answer within ", (std::to_string(seconds_allowed) + " s").c_str());
    raise(WTERMSIG(status));
    _exit(1);
}

}  // namespace

void init(int seconds, int) { seconds_allowed = seconds; }

std::pair<int, int> receive_block(int top, int bottom, int, int is_end) {
    if (!is_end) return rows[0] += top ? '#' : '.', rows[1] += bottom ? '#' : '.', std::pair(0, 0);
    int answer = judge_apart();
    rows.assign(2, "");
    return {answer, 0};
}
