! Distances between the columns of assumed-shape arrays, with array syntax in `do concurrent`.
include 'bench.inc'

module geometry
contains
  subroutine distances(p, q, d)
    real(8), intent(in) :: p(:, :), q(:, :)
    real(8), intent(out) :: d(:, :)
    do concurrent (j = 1:size(q, 2), i = 1:size(p, 2))
      d(i, j) = sqrt(sum((p(:, i) - q(:, j))**2))
    end do
  end subroutine
end module

program main
  use bench
  use geometry
  real(8), allocatable :: p(:, :), q(:, :), d(:, :)
  real(8) :: start
  n = hidden(800)
  allocate(p(hidden(200), n), q(200, n), d(n, n))
  call random_number(p)
  call random_number(q)
  start = now()
  call distances(p, q, d)
  call finish(d, start)
end program
