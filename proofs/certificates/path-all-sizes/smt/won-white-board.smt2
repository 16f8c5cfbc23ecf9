; won-white-board: on a white board called won, the shipped move leads to a board called lost.
; The obligation holds if this is unsatisfiable.
(set-info :smt-lib-version 2.6)
(set-logic QF_NIA)
(declare-const width Int)
(define-fun t1 () Int (div width 2))
(define-fun t2 () Int (- width 1))
(define-fun t3 () Int (- t2 t1))
(define-fun t4 () Bool (or (= (mod width 2) 0) (and (and (not (< t1 0)) (not (< t2 t1))) (and (= (div t1 2) (div t3 2)) (= (mod (+ t1 t3) 2) 0)))))
(assert (not (< width 1)))
(assert (not t4))
(check-sat)
