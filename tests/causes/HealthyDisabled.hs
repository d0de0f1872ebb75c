-- program: The program switches its second capability off before its sequential work.
-- ghc: -threaded
-- run: +RTS -N2 -l
import Control.Concurrent
import Work

main :: IO ()
main = setNumCapabilities 1 >> mapM_ (workIO 1000) [1 .. 250]
