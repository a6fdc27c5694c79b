// also: rusticl oclgrind
// environment: COCL_CACHE_LIMIT=0
// Opening a device, and building and running kernels, leave the state of the process alone, and
// none of that state reaches the kernels.
#include "check.h"
#include <fenv.h>
#include <limits.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

struct Numbers {
    float zero, one, tiny, infinity, sum;
    int none, least, minus_one, quotients[4];
};

__global__ void compute(Numbers *n) {
    n->infinity = n->one / n->zero;
    n->sum = n->one + n->tiny;
    n->quotients[0] = 7 / n->none + 7 % n->none;
    n->quotients[1] = n->least / n->minus_one;
    n->quotients[2] = n->least % n->minus_one;
    n->quotients[3] = (int)(7ull / (unsigned long long)n->none);
}

__global__ void store(int *place) { *place = 1; }

struct State {
    struct sigaction actions[NSIG];
    sigset_t mask;
    stack_t stack;
    int traps, rounding;

    State() : actions(), mask(), traps(fegetexcept()), rounding(fegetround()) {
        for (int number = 1; number < NSIG; number++) sigaction(number, NULL, &actions[number]);
        sigprocmask(SIG_BLOCK, NULL, &mask);
        sigaltstack(NULL, &stack);
    }

    void check_unchanged() const {
        State now;
        for (int number = 1; number < NSIG; number++) {
            if (now.actions[number].sa_handler != actions[number].sa_handler)
                FAIL("signal %d has another handler", number);
            CHECK_EQ(now.actions[number].sa_flags, actions[number].sa_flags);
            CHECK_EQ(sigismember(&now.mask, number), sigismember(&mask, number));
        }
        CHECK(now.stack.ss_sp == stack.ss_sp && now.stack.ss_flags == stack.ss_flags);
        CHECK_EQ(now.traps, traps);
        CHECK_EQ(now.rounding, rounding);
    }
};

static void host_division_by_zero_still_ends_the_process() {
#ifdef __x86_64__
    if (fork() == 0) {
        OK(cudaFree(0));
        volatile int sum = 7, count = 0;
        _exit(sum / count);
    }
    int status;
    wait(&status);
    CHECK(WIFSIGNALED(status) && WTERMSIG(status) == SIGFPE);
#endif
}

// A thread of the driver's that took the signal would end the process.
static void signal_waits_for_the_program() {
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, SIGALRM);
    sigprocmask(SIG_BLOCK, &only, NULL);
    kill(getpid(), SIGALRM);
    usleep(20000);
    int number;
    OK(sigwait(&only, &number));
}

static volatile sig_atomic_t calls[NSIG];
static void count_call(int number) { calls[number] = calls[number] + 1; }

int main() {
    host_division_by_zero_still_ends_the_process();
    long wanted[6], drawn[6];
    srand(2), srand48(2);
    for (int i = 0; i < 6; i++) wanted[i] = i < 4 ? rand() : i == 4 ? random() : lrand48();
    srand(2), srand48(2);

    signal(SIGUSR1, count_call);
    signal(SIGCHLD, count_call);
    signal(SIGHUP, SIG_IGN);
    fesetround(FE_UPWARD);
    feenableexcept(FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW);
    State first;
    drawn[0] = rand();
    Numbers *device, numbers = {0, 1, 1e-20f, 0, 0, 0, INT_MIN, -1};
    OK(cudaMalloc(&device, sizeof numbers));
    first.check_unchanged();
    drawn[1] = rand();

    signal(SIGTERM, count_call);
    State second;
    cudaStream_t stream;
    OK(cudaStreamCreate(&stream));
    OK(cudaMemcpy(device, &numbers, sizeof numbers, cudaMemcpyHostToDevice));
    compute<<<1, 1, 0, stream>>>(device);
    store<<<1, 1>>>(&device->none);
    OK(cudaLaunchHostFunc(
        0, [](void *number) { *(long *)number = rand(); }, &drawn[2]));
    OK(cudaDeviceSynchronize());
    OK(cudaMemcpy(&numbers, device, sizeof numbers, cudaMemcpyDeviceToHost));
    second.check_unchanged();
    drawn[3] = rand(), drawn[4] = random(), drawn[5] = lrand48();

    for (int i = 0; i < 6; i++) CHECK_EQ(drawn[i], wanted[i]);
    CHECK(isinf(numbers.infinity) && numbers.sum == 1 && numbers.none == 1);
    CHECK_EQ(numbers.quotients[1], INT_MIN);
    CHECK_EQ(numbers.quotients[2], 0);
    signal_waits_for_the_program();
    raise(SIGUSR1), raise(SIGTERM), raise(SIGHUP);
    CHECK(calls[SIGUSR1] == 1 && calls[SIGTERM] == 1 && calls[SIGCHLD] == 0);
    return pass();
}
