; Errors and memory of one call. A record is five words:
;   0 message of the first failed check, 1 and 2 its details, 3 newest live block, 4 lock.
; A block starts with a 64-byte header whose first two words link it into the record's list,
; so that whatever is still allocated when the call ends can be freed. The third is the address to free.

declare ptr @malloc(i64)
declare i32 @madvise(ptr, i64, i32)
declare void @free(ptr)

define void @looptree_fail(ptr %record, ptr %message, i64 %first, i64 %second) {
  %swap = cmpxchg ptr %record, ptr null, ptr %message seq_cst seq_cst
  %is_first = extractvalue {ptr, i1} %swap, 1
  br i1 %is_first, label %details, label %done
details:
  %first.slot = getelementptr i64, ptr %record, i64 1
  %second.slot = getelementptr i64, ptr %record, i64 2
  store i64 %first, ptr %first.slot
  store i64 %second, ptr %second.slot
  br label %done
done:
  ret void
}

define internal ptr @looptree_lock(ptr %record) {
  %lock = getelementptr i64, ptr %record, i64 4
  br label %try
try:
  %was = atomicrmw xchg ptr %lock, i64 1 acquire
  %taken = icmp ne i64 %was, 0
  br i1 %taken, label %try, label %done
done:
  ret ptr %lock
}

; Null when there is no memory. The alignment is a power of two, at least 64.
define ptr @looptree_allocate(ptr %record, i64 %bytes, i64 %alignment) {
  ; Aligning by hand is quicker than posix_memalign, which skips the allocator's per-thread cache.
  %slack = add i64 %alignment, 63
  %total = call i64 @llvm.uadd.sat.i64(i64 %bytes, i64 %slack)
  %start = call ptr @malloc(i64 %total)
  %failed = icmp eq ptr %start, null
  br i1 %failed, label %none, label %got
none:
  ret ptr null
got:
  %furthest = getelementptr i8, ptr %start, i64 %slack
  %mask = sub i64 0, %alignment
  %data = call ptr @llvm.ptrmask.p0.i64(ptr %furthest, i64 %mask)
  %block = getelementptr i8, ptr %data, i64 -64
  %origin = getelementptr ptr, ptr %block, i64 2
  store ptr %start, ptr %origin
  %large = icmp uge i64 %bytes, $huge_page_threshold
  br i1 %large, label %advise, label %link
advise:
  ; Huge pages make the first touch of a large array several times cheaper.
  %page = call ptr @llvm.ptrmask.p0.i64(ptr %start, i64 -4096)
  call i32 @madvise(ptr %page, i64 %total, i32 14)
  br label %link
link:
  %lock = call ptr @looptree_lock(ptr %record)
  %head = getelementptr ptr, ptr %record, i64 3
  %next = load ptr, ptr %head
  %back = getelementptr ptr, ptr %block, i64 1
  store ptr %next, ptr %block
  store ptr %head, ptr %back
  store ptr %block, ptr %head
  %alone = icmp eq ptr %next, null
  br i1 %alone, label %done, label %relink
relink:
  %next.back = getelementptr ptr, ptr %next, i64 1
  store ptr %block, ptr %next.back
  br label %done
done:
  store atomic i64 0, ptr %lock release, align 8
  ret ptr %data
}

define void @looptree_free(ptr %record, ptr %data) {
  %block = getelementptr i8, ptr %data, i64 -64
  %lock = call ptr @looptree_lock(ptr %record)
  %back = getelementptr ptr, ptr %block, i64 1
  %next = load ptr, ptr %block
  %previous = load ptr, ptr %back
  store ptr %next, ptr %previous
  %last = icmp eq ptr %next, null
  br i1 %last, label %done, label %relink
relink:
  %next.back = getelementptr ptr, ptr %next, i64 1
  store ptr %previous, ptr %next.back
  br label %done
done:
  store atomic i64 0, ptr %lock release, align 8
  %origin = getelementptr ptr, ptr %block, i64 2
  %start = load ptr, ptr %origin
  call void @free(ptr %start)
  ret void
}
