! Sweeps of a tridiagonal solver along both axes of a module's allocatable arrays.
include 'bench.inc'

module fields
  integer :: n
  real(8), allocatable :: u(:, :), pivot(:, :)
contains
  subroutine sweep()
    do j = 1, n
      do i = 2, n
        u(i, j) = (u(i, j) - 0.3d0 * u(i - 1, j)) / pivot(i, j)
      end do
    end do
    do i = 1, n
      do j = 2, n
        u(i, j) = (u(i, j) - 0.3d0 * u(i, j - 1)) / pivot(i, j)
      end do
    end do
  end subroutine
end module

program main
  use bench
  use fields
  real(8) :: start
  integer :: step
  n = hidden(700)
  allocate(u(n, n), pivot(n, n))
  call random_number(u)
  call random_number(pivot)
  pivot = pivot + 1
  start = now()
  do step = 1, 20
    call sweep()
  end do
  call finish(u, start)
end program
