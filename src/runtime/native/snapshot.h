#pragma once

// Runs case after case in this one process, whatever program it holds.
//
// A filter stops every system call that would leave something behind. The first that touches the
// input, the output or the request is where the snapshot is taken, so what the program does before
// that is done only once. Each case goes on from that call, and ends where the process would.
//
// A program that takes arguments has to read the request descriptor before it looks at them.

namespace refute::host {

// Returns, so that the program can start. Ends the process if that cannot be served.
void start_snapshot_host(bool takes_batches);

// A faster way to end a case than the system call. It returns if no case is running.
void end_any_case(int exit_code);

}  // namespace refute::host
