; The overlap test for arrays of row pointers: list the bytes of every row, sort them, and sweep.
; An array is six words: its row pointers, their count, the first byte used in each row and the one
; after the last, whether it is written, and the low bits that must be clear in each pointer.
; An interval is three words: start, end, whether it is written.

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @qsort(ptr, i64, i64, ptr)

define internal i32 @looptree.by_start(ptr %a, ptr %b) {
  %x = load i64, ptr %a
  %y = load i64, ptr %b
  %above = icmp ugt i64 %x, %y
  %below = icmp ult i64 %x, %y
  %plus = zext i1 %above to i32
  %order = select i1 %below, i32 -1, i32 %plus
  ret i32 %order
}

; Appends one array's intervals. Gives the next free place, or null if a pointer is misaligned.
define internal ptr @looptree.list_rows(ptr %array, ptr %first) {
entry:
  %fields = load {ptr, i64, i64, i64, i64, i64}, ptr %array
  %table = extractvalue {ptr, i64, i64, i64, i64, i64} %fields, 0
  %count = extractvalue {ptr, i64, i64, i64, i64, i64} %fields, 1
  %low = extractvalue {ptr, i64, i64, i64, i64, i64} %fields, 2
  %high = extractvalue {ptr, i64, i64, i64, i64, i64} %fields, 3
  %written = extractvalue {ptr, i64, i64, i64, i64, i64} %fields, 4
  %mask = extractvalue {ptr, i64, i64, i64, i64, i64} %fields, 5
  br label %test
test:
  %i = phi i64 [0, %entry], [%i.next, %row]
  %place = phi ptr [%first, %entry], [%place.next, %row]
  %more = icmp slt i64 %i, %count
  br i1 %more, label %row, label %done
row:
  %slot = getelementptr i64, ptr %table, i64 %i
  %loaded = load i64, ptr %slot, align 1
  %pointer = freeze i64 %loaded
  %start = add i64 %pointer, %low
  %end = add i64 %pointer, %high
  %end.place = getelementptr i64, ptr %place, i64 1
  %written.place = getelementptr i64, ptr %place, i64 2
  store i64 %start, ptr %place
  store i64 %end, ptr %end.place
  store i64 %written, ptr %written.place
  %place.next = getelementptr i64, ptr %place, i64 3
  %i.next = add i64 %i, 1
  %bits = and i64 %pointer, %mask
  %aligned = icmp eq i64 %bits, 0
  br i1 %aligned, label %test, label %done
done:
  %result = phi ptr [%place, %test], [null, %row]
  ret ptr %result
}

define internal i1 @looptree.rows_apart(i1 %wanted, ptr %arrays, i64 %count) noinline {
entry:
  br i1 %wanted, label %add, label %refuse
add:
  %a = phi i64 [0, %entry], [%a.next, %add]
  %sum = phi i64 [0, %entry], [%total, %add]
  %rows.place = getelementptr [6 x i64], ptr %arrays, i64 %a, i64 1
  %rows = load i64, ptr %rows.place
  %total = add i64 %sum, %rows
  %a.next = add i64 %a, 1
  %adding = icmp slt i64 %a.next, %count
  br i1 %adding, label %add, label %allocate
allocate:
  %bytes = mul i64 %total, 24
  %list = call ptr @malloc(i64 %bytes)
  br label %fill.test
fill.test:
  %b = phi i64 [0, %allocate], [%b.next, %fill]
  %place = phi ptr [%list, %allocate], [%place.next, %fill]
  %failed = icmp eq ptr %place, null
  br i1 %failed, label %finish, label %fill.more
fill.more:
  %filling = icmp slt i64 %b, %count
  br i1 %filling, label %fill, label %sort
fill:
  %array = getelementptr [6 x i64], ptr %arrays, i64 %b
  %place.next = call ptr @looptree.list_rows(ptr %array, ptr %place)
  %b.next = add i64 %b, 1
  br label %fill.test
sort:
  call void @qsort(ptr %list, i64 %total, i64 24, ptr @looptree.by_start)
  br label %sweep.test
sweep.test:
  %interval = phi ptr [%list, %sort], [%interval.next, %sweep]
  %used = phi i64 [0, %sort], [%used.next, %sweep]          ; The end of all intervals so far,
  %changed = phi i64 [0, %sort], [%changed.next, %sweep]    ; and of those that are written.
  %swept = icmp eq ptr %interval, %place
  br i1 %swept, label %finish, label %sweep
sweep:
  %fields = load {i64, i64, i64}, ptr %interval
  %start = extractvalue {i64, i64, i64} %fields, 0
  %end = extractvalue {i64, i64, i64} %fields, 1
  %flag = extractvalue {i64, i64, i64} %fields, 2
  %written = icmp ne i64 %flag, 0
  %limit = select i1 %written, i64 %used, i64 %changed
  %further = icmp ugt i64 %end, %used
  %used.next = select i1 %further, i64 %end, i64 %used
  %changed.next = select i1 %written, i64 %used.next, i64 %changed
  %interval.next = getelementptr i64, ptr %interval, i64 3
  %overlaps = icmp ult i64 %start, %limit
  br i1 %overlaps, label %finish, label %sweep.test
finish:
  %apart = phi i1 [false, %fill.test], [true, %sweep.test], [false, %sweep]
  call void @free(ptr %list)
  ret i1 %apart
refuse:
  ret i1 false
}
