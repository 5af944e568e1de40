; The thread pool. Its one primitive is looptree_parallel_for.
;
; @state is odd while a job is open. A worker announces itself in @inside and then checks @state
; again, so a caller that has closed its job and seen @inside at zero knows that nobody reads it.

@owner = internal global i32 0, align 64    ; The pid of the caller that holds the pool, else 0.
@pid = internal global i32 0                ; The process that the workers belong to.
@workers = internal global i64 0
@state = internal global i64 0, align 64
@inside = internal global i64 0, align 64
@sleepers = internal global i64 0, align 64
; For each share of the iterations, on a cache line of its own: the first that nobody has claimed, and the end.
@shares = internal global [64 x [8 x i64]] zeroinitializer, align 64
@task = internal global ptr null, align 64
@closure = internal global ptr null
@threads = internal global i64 0
@mutex = internal global [16 x i64] zeroinitializer, align 64
@wake = internal global [16 x i64] zeroinitializer, align 64

declare i32 @getpid()
declare i32 @sched_yield()
declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @pthread_attr_init(ptr)
declare i32 @pthread_attr_setstacksize(ptr, i64)
declare i32 @pthread_attr_destroy(ptr)
declare i32 @pthread_mutex_init(ptr, ptr)
declare i32 @pthread_mutex_lock(ptr)
declare i32 @pthread_mutex_unlock(ptr)
declare i32 @pthread_cond_init(ptr, ptr)
declare i32 @pthread_cond_wait(ptr, ptr)
declare i32 @pthread_cond_broadcast(ptr)

; Split 0 to count evenly. A thread starts on the same share in every call, so its data stays in its cache.
define internal void @looptree_deal(i64 %count, i64 %threads) {
entry:
  %shares = call i64 @llvm.umin.i64(i64 %threads, i64 64)
  br label %next
next:
  %share = phi i64 [0, %entry], [%following, %next]
  %begin = phi i64 [0, %entry], [%end, %next]
  %left = sub i64 %count, %begin
  %takers = sub i64 %shares, %share
  %size = udiv i64 %left, %takers
  %end = add i64 %begin, %size
  %first = getelementptr [8 x i64], ptr @shares, i64 %share
  %last = getelementptr i64, ptr %first, i64 1
  store atomic i64 %begin, ptr %first monotonic, align 8
  store i64 %end, ptr %last
  %following = add i64 %share, 1
  %more = icmp ult i64 %following, %shares
  br i1 %more, label %next, label %done
done:
  ret void
}

; Claim and run chunks of one's own share, and then of the others. They shrink, so threads finish together.
define internal void @looptree_drain(i64 %number) {
entry:
  %task = load ptr, ptr @task
  %closure = load ptr, ptr @closure
  %threads = load i64, ptr @threads
  %shares = call i64 @llvm.umin.i64(i64 %threads, i64 64)
  br label %visit
visit:
  %visited = phi i64 [0, %entry], [%following, %onward]
  %turn = add i64 %number, %visited
  %share = urem i64 %turn, %shares
  %first = getelementptr [8 x i64], ptr @shares, i64 %share
  %last = getelementptr i64, ptr %first, i64 1
  %stop = load i64, ptr %last
  br label %look
look:
  %begin = load atomic i64, ptr %first monotonic, align 8
  %left = sub i64 %stop, %begin
  %any = icmp sgt i64 %left, 0
  br i1 %any, label %claim, label %onward
claim:
  %quarter = lshr i64 %left, 2
  %size = call i64 @llvm.umax.i64(i64 %quarter, i64 1)
  %end = add i64 %begin, %size
  %swap = cmpxchg ptr %first, i64 %begin, i64 %end monotonic monotonic
  %won = extractvalue {i64, i1} %swap, 1
  br i1 %won, label %run, label %look
run:
  call void %task(ptr %closure, i64 %begin, i64 %end)
  br label %look
onward:
  %following = add i64 %visited, 1
  %more = icmp ult i64 %following, %shares
  br i1 %more, label %visit, label %done
done:
  ret void
}

define internal ptr @looptree_worker(ptr %argument) {
entry:
  %number = ptrtoint ptr %argument to i64
  br label %watch
watch:
  %seen = phi i64 [0, %entry], [%seen, %pause], [%seen, %awake], [%state, %changed], [%state, %leave]
  %spins = phi i64 [0, %entry], [%more, %pause], [0, %awake], [0, %changed], [0, %leave]
  %state = load atomic i64, ptr @state seq_cst, align 8
  %same = icmp eq i64 %state, %seen
  br i1 %same, label %pause, label %changed
pause:
  $pause
  %more = add i64 %spins, 1
  %patient = icmp ult i64 %more, 4000
  br i1 %patient, label %watch, label %sleep
sleep:
  call i32 @pthread_mutex_lock(ptr @mutex)
  atomicrmw add ptr @sleepers, i64 1 seq_cst
  %latest = load atomic i64, ptr @state seq_cst, align 8
  %idle = icmp eq i64 %latest, %seen
  br i1 %idle, label %wait, label %awake
wait:
  call i32 @pthread_cond_wait(ptr @wake, ptr @mutex)
  br label %awake
awake:
  atomicrmw sub ptr @sleepers, i64 1 seq_cst
  call i32 @pthread_mutex_unlock(ptr @mutex)
  br label %watch
changed:
  %open = trunc i64 %state to i1
  br i1 %open, label %enter, label %watch
enter:
  atomicrmw add ptr @inside, i64 1 seq_cst
  %again = load atomic i64, ptr @state seq_cst, align 8
  %still = icmp eq i64 %again, %state
  br i1 %still, label %admit, label %leave
admit:
  %threads = load i64, ptr @threads
  %wanted = icmp ult i64 %number, %threads
  br i1 %wanted, label %work, label %leave
work:
  call void @looptree_drain(i64 %number)
  br label %leave
leave:
  atomicrmw sub ptr @inside, i64 1 seq_cst
  br label %watch
}

; Start workers until there are enough. If the system refuses one, the others do its share.
define internal void @looptree_staff(i32 %pid, i64 %threads) {
entry:
  %handle = alloca i64
  %options = alloca [16 x i64]
  %known = load i32, ptr @pid
  %forked = icmp ne i32 %known, %pid
  br i1 %forked, label %reset, label %look
reset:
  store i32 %pid, ptr @pid
  store i64 0, ptr @workers
  store i64 0, ptr @state
  store i64 0, ptr @inside
  store i64 0, ptr @sleepers
  call i32 @pthread_mutex_init(ptr @mutex, ptr null)
  call i32 @pthread_cond_init(ptr @wake, ptr null)
  br label %look
look:
  %workers = load i64, ptr @workers
  %number = add i64 %workers, 1
  %short = icmp ult i64 %number, %threads
  br i1 %short, label %start, label %done
start:
  %argument = inttoptr i64 %number to ptr
  call i32 @pthread_attr_init(ptr %options)
  call i32 @pthread_attr_setstacksize(ptr %options, i64 8388608)
  %status = call i32 @pthread_create(ptr %handle, ptr %options, ptr @looptree_worker, ptr %argument)
  call i32 @pthread_attr_destroy(ptr %options)
  %started = icmp eq i32 %status, 0
  br i1 %started, label %hired, label %done
hired:
  store i64 %number, ptr @workers
  br label %look
done:
  ret void
}

; Call task(closure, begin, end) on ranges that cover 0 to count. `threads` is 1 for little work.
define void @looptree_parallel_for(ptr %task, ptr %closure, i64 %count, i64 %threads) {
entry:
  %useful = call i64 @llvm.smin.i64(i64 %count, i64 %threads)
  %several = icmp sgt i64 %useful, 1
  br i1 %several, label %acquire, label %alone
acquire:
  ; After a fork the pool may seem held by the parent, which does not count.
  %pid = call i32 @getpid()
  %holder = atomicrmw xchg ptr @owner, i32 %pid acquire
  %busy = icmp eq i32 %holder, %pid
  br i1 %busy, label %alone, label %open
alone:
  call void %task(ptr %closure, i64 0, i64 %count)
  ret void
open:
  call void @looptree_staff(i32 %pid, i64 %useful)
  store ptr %task, ptr @task
  store ptr %closure, ptr @closure
  store i64 %useful, ptr @threads
  call void @looptree_deal(i64 %count, i64 %useful)
  atomicrmw add ptr @state, i64 1 seq_cst
  %sleepers = load atomic i64, ptr @sleepers seq_cst, align 8
  %asleep = icmp ne i64 %sleepers, 0
  br i1 %asleep, label %rouse, label %work
rouse:
  call i32 @pthread_mutex_lock(ptr @mutex)
  call i32 @pthread_cond_broadcast(ptr @wake)
  call i32 @pthread_mutex_unlock(ptr @mutex)
  br label %work
work:
  call void @looptree_drain(i64 0)
  atomicrmw add ptr @state, i64 1 seq_cst
  br label %await
await:
  %spins = phi i64 [0, %work], [%more, %pause], [%more, %yield]
  %inside = load atomic i64, ptr @inside seq_cst, align 8
  %empty = icmp eq i64 %inside, 0
  br i1 %empty, label %done, label %pause
pause:
  $pause
  %more = add i64 %spins, 1
  %patient = icmp ult i64 %more, 1000
  br i1 %patient, label %await, label %yield
yield:
  call i32 @sched_yield()
  br label %await
done:
  store atomic i32 0, ptr @owner release, align 4
  ret void
}
