; peeling-agrees-on-white: peeling calls the same white boards lost.
; The obligation holds if this is unsatisfiable.
(set-info :smt-lib-version 2.6)
(set-logic QF_NIA)
(declare-const width Int)
(define-fun t1 () Int (mod width 4))
(define-fun t2 () Bool (or (= t1 2) (= t1 (- 2))))
(define-fun t3 () Bool (or t2 (and (not t2) (and (not (or (= t1 1) (= t1 (- 3)))) (or (= t1 0) (= t1 (- 4)))))))
(define-fun t4 () Bool (= (mod width 2) 0))
(assert (not (< width 1)))
(assert (not (and (and (not (< t1 (- 4))) (not (< 3 t1))) (or (and t3 t4) (and (not t3) (not t4))))))
(check-sat)
