! Shared by the Fortran benchmarks. Each prints a hash of its results, then the seconds that its kernel took.
module bench
  implicit none
contains
  ! A size that no compiler can know.
  integer function hidden(n)
    integer, intent(in) :: n
    integer, volatile :: copy
    copy = n
    hidden = copy
  end function

  real(8) function now()
    integer(8) :: count, rate
    call system_clock(count, rate)
    now = real(count, 8) / rate
  end function

  subroutine finish(results, start)
    real(8), intent(in) :: results(:, :), start
    real(8) :: seconds
    integer(8) :: hash
    integer :: i, j
    seconds = now() - start
    hash = 0
    do j = 1, size(results, 2)
      do i = 1, size(results, 1)
        hash = ieor(ishftc(hash, 7), transfer(results(i, j), hash))
      end do
    end do
    print '(z16.16, f12.6)', hash, seconds
  end subroutine
end module
