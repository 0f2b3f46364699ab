#pragma once

#include <optional>

namespace recna::mpi {

/// This process's rank, if mpirun or srun started it as one of several. Otherwise MPI is never started, which saves
/// 0.35 s.
[[nodiscard]] std::optional<int> launched_rank();

/// Whether srun started this process as one of several tasks that MPI does not join.
[[nodiscard]] bool launched_without_mpi();

/// Whether mpirun put every rank on this node.
[[nodiscard]] bool launched_on_one_node();

/// How the ranks of a node share its cores.
struct Neighbours {
  int on_node = 1;
  int on_same_cores = 1;
};

/// This process's share of the cores that its affinity mask, its cgroup and SLURM allow.
[[nodiscard]] int allocated_threads(std::optional<Neighbours> neighbours = std::nullopt);

}  // namespace recna::mpi
