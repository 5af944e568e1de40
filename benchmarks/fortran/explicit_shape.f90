! A product of explicit-shape arrays, with the loops in the textbook's order.
include 'bench.inc'

subroutine multiply(n, a, b, c)
  integer :: n, i, j, k
  real(8) :: a(n, n), b(n, n), c(n, n)
  do i = 1, n
    do j = 1, n
      c(i, j) = 0
      do k = 1, n
        c(i, j) = c(i, j) + a(i, k) * b(k, j)
      end do
    end do
  end do
end subroutine

program main
  use bench
  real(8), allocatable :: a(:, :), b(:, :), c(:, :)
  real(8) :: start
  n = hidden(500)
  allocate(a(n, n), b(n, n), c(n, n))
  call random_number(a)
  call random_number(b)
  start = now()
  call multiply(n, a, b, c)
  call finish(c, start)
end program
