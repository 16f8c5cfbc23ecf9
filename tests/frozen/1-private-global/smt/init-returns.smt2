; init-returns: init does not raise.
; The obligation holds if this is unsatisfiable.
(set-info :smt-lib-version 2.6)
(set-logic QF_LIA)
(declare-const N Int)
(declare-const M Int)
(assert (and (not (< N 1)) (not (< M 1))))
(assert (not true))
(check-sat)
