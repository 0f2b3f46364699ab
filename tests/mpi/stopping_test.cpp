#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/jobs.hpp"
#include "support/ranks.hpp"

namespace recna::test {
namespace {

using testing::HasSubstr;

class Stopping : public Job {
 protected:
  /// Starts a run that would take minutes, and does `action` once it has a checkpoint. $! is the launcher, and each
  /// rank leaves its process id in a file.
  [[nodiscard]] Outcome interrupt(const std::string& launcher, const std::string& action) const {
    return work.run(
        fmt::format("{} sh -c 'echo $$ >rank$PMIX_RANK.pid && exec \"$@\"' - {} &\n"
                    "until ls out/.checkpoint/*.h5 >/dev/null 2>&1 || ! kill -0 $!; do sleep 0.02; done\n{}\nwait $!",
                    launcher, endless, action));
  }

  const std::string endless = kcsmart + "--permutations 2000000 --threads 1 --checkpoint-interval 0 --out out ";
};

TEST_F(Stopping, OnEachSignalWithStatus75) {
  for (const std::string signal : {"TERM", "INT", "USR1"}) {
    const Outcome stopped = interrupt("", "kill -" + signal + " $!");
    EXPECT_EQ(stopped.status, 75);
    EXPECT_THAT(stopped.err, HasSubstr("stopped by SIG" + signal));
    std::filesystem::remove_all(work.path("out"));
  }
}

TEST_F(Stopping, OnASignalToTheLauncher) { EXPECT_EQ(interrupt(mpirun(3), "kill -USR1 $!").status, 75); }

TEST_F(Stopping, OnASignalToOneWorker) {
  const Outcome stopped = interrupt(mpirun(3), "kill -TERM $(cat rank2.pid)");
  EXPECT_EQ(stopped.status, 75);
  EXPECT_THAT(stopped.err, HasSubstr("a signal to a worker"));
}

TEST_F(Stopping, WhileStuckOnItsInput) {
  succeed("rm input/cohort.seg && mkfifo input/cohort.seg");
  // Opening the pipe waits for recna to open it, which then waits for data.
  const Outcome stopped = work.run(mpirun(2) + endless + "&\nexec 3>input/cohort.seg\nkill -USR1 $!\nwait $!");
  EXPECT_EQ(stopped.status, 75) << stopped.err;
}

TEST_F(Stopping, KeepsASecondJobOutOfTheFolder) {
  const Outcome first = interrupt("", endless + "--max-time 0; echo $? >second; kill -TERM $!");
  EXPECT_EQ(first.status, 75);
  EXPECT_THAT(work.read("second"), testing::AnyOf("1\n", "2\n"));
}

TEST_F(Stopping, LeavesCheckpointsThatOtherSettingsNameAndPassOver) {
  EXPECT_EQ(work.run(endless + "--max-time 0").status, 75);
  const std::string other = kcsmart + "--permutations 100 ";
  EXPECT_THAT(succeed(other + "--out out"), HasSubstr("checkpoint is from other inputs or settings"));
  succeed(other + "--out plain && diff -r plain out");
}

TEST_F(Stopping, ReportsACheckpointThatCannotBeWritten) {
  const Outcome full = work.run("ulimit -f 1; " + endless);
  EXPECT_EQ(full.status, 1);
  EXPECT_THAT(full.err, testing::AllOf(HasSubstr(".checkpoint"), HasSubstr("File too large")));
}

TEST_F(Stopping, InABatchOfSmallAnalysesKeepsTheFinishedOnes) {
  write_batch(8);
  const std::string batch = mpirun(2) + "recna run batch.ini --threads 1 ";
  EXPECT_EQ(work.run(batch + "--max-time 0").status, 75);
  EXPECT_THAT(succeed(batch), HasSubstr("1 of 8 analyses are finished"));
  succeed("recna run batch.ini --out plain && diff -r plain out");
}

TEST_F(Stopping, InABootstrapKeepsTheFinishedReplicates) {
  succeed(gistic + "--out run");
  const std::string bootstrap = "recna follow-up run --bootstrap 4 --no-report ";
  EXPECT_EQ(work.run(bootstrap + "--threads 1 --max-time 0 --out out").status, 75);
  EXPECT_THAT(succeed(mpirun(2) + bootstrap + "--out out"),
              testing::AllOf(HasSubstr("resuming"), testing::Not(HasSubstr("not used"))));
  succeed(bootstrap + "--out plain && diff -r plain out");
}

TEST(UnderALauncher, HelpAndErrorsPrintOnce) {
  const Workspace work;
  EXPECT_EQ(work.run(mpirun(3) + "recna gistic --help 2>&1 | grep -c -- '^ *--threads'").out, "1\n");
  const Outcome refused = work.run(mpirun(3) + "recna gistic --max-time soon --out out");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("'soon' is not a time"));
  EXPECT_EQ(refused.err.find("soon"), refused.err.rfind("soon"));
}

}  // namespace
}  // namespace recna::test
