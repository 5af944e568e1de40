// Stands in for the thread pool in printed IR. A job is (task, closure, begin, end, threads).
!job = !llvm.struct<(ptr, ptr, i64, i64, i64)>

llvm.func @pthread_create(!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> i32
llvm.func @pthread_join(i64, !llvm.ptr) -> i32

// Hands the upper part of a job to a new thread, and does the lower.
llvm.func internal @looptree.share(%given: !llvm.ptr) -> !llvm.ptr {
  %null = llvm.mlir.zero : !llvm.ptr
  %success = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i64) : i64
  %upper = llvm.alloca %one x !job : (i64) -> !llvm.ptr
  %thread = llvm.alloca %one x i64 : (i64) -> !llvm.ptr
  %job = llvm.load %given : !llvm.ptr -> !job
  %task = llvm.extractvalue %job[0] : !job
  %closure = llvm.extractvalue %job[1] : !job
  %begin = llvm.extractvalue %job[2] : !job
  %end = llvm.extractvalue %job[3] : !job
  %threads = llvm.extractvalue %job[4] : !job
  // Each thread is left with fewer than the one that started it, so that count can number it.
  %number = llvm.sub %threads, %one : i64
  %count = llvm.sub %end, %begin : i64
  %parts = llvm.intr.smin(%count, %threads) : (i64, i64) -> i64
  %is_shared = llvm.icmp "sgt" %parts, %one : i64
  llvm.cond_br %is_shared, ^fork, ^alone
^fork:
  %share = llvm.sdiv %count, %parts : i64
  %middle = llvm.add %begin, %share : i64
  %others = llvm.sub %parts, %one : i64
  %moved = llvm.insertvalue %middle, %job[2] : !job
  %rest = llvm.insertvalue %others, %moved[4] : !job
  llvm.store %rest, %upper : !job, !llvm.ptr
  %self = llvm.mlir.addressof @looptree.share : !llvm.ptr
  %status = llvm.call @pthread_create(%thread, %null, %self, %upper) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> i32
  %has_started = llvm.icmp "eq" %status, %success : i32
  llvm.cond_br %has_started, ^join, ^alone
^join:
  llvm.call %task(%closure, %begin, %middle, %number) : !llvm.ptr, (!llvm.ptr, i64, i64, i64) -> ()
  %handle = llvm.load %thread : !llvm.ptr -> i64
  %joined = llvm.call @pthread_join(%handle, %null) : (i64, !llvm.ptr) -> i32
  llvm.return %null : !llvm.ptr
^alone:
  llvm.call %task(%closure, %begin, %end, %number) : !llvm.ptr, (!llvm.ptr, i64, i64, i64) -> ()
  llvm.return %null : !llvm.ptr
}

llvm.func internal @looptree.fork_join(%task: !llvm.ptr, %closure: !llvm.ptr, %count: i64, %threads: i64, %waiting: !llvm.ptr) {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %one = llvm.mlir.constant(1 : i64) : i64
  %slot = llvm.alloca %one x !job : (i64) -> !llvm.ptr
  %has_work = llvm.icmp "sgt" %count, %zero : i64
  llvm.cond_br %has_work, ^work, ^done
^work:
  %empty = llvm.mlir.zero : !job
  %with_task = llvm.insertvalue %task, %empty[0] : !job
  %with_closure = llvm.insertvalue %closure, %with_task[1] : !job
  %with_end = llvm.insertvalue %count, %with_closure[3] : !job
  %job = llvm.insertvalue %threads, %with_end[4] : !job
  llvm.store %job, %slot : !job, !llvm.ptr
  %nothing = llvm.call @looptree.share(%slot) : (!llvm.ptr) -> !llvm.ptr
  llvm.br ^done
^done:
  llvm.return
}
