-- program: One collection is forced after start-up, which is cheap and deliberate.
-- run: +RTS -l
import System.Mem (performGC)
import Work

main :: IO ()
main = workIO 20000 0 >> performGC >> mapM_ (workIO 1000) [1 .. 200]
