; init-returns: init does not raise.
; The obligation holds if this is unsatisfiable.
(set-info :smt-lib-version 2.6)
(set-logic QF_NIA)
(declare-const N Int)
(assert (and (<= 1 N) (<= N 6)))
(declare-const M Int)
(assert (and (<= 1 M) (<= M 6)))
(assert (and (not (< N 1)) (not (< M 1)) (and (= N M) (= (mod N 2) 0))))
(assert (not true))
(check-sat)
