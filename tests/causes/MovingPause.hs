-- program: A store of messages is large and changes slowly, so each major collection is long.
-- ghc: -threaded
-- run: +RTS -N2 -qg -A4m -l
-- must: long-pause
-- may: gc-heavy serial-stretch heap-growth
-- advice: id=long-pause says=--nonmoving-gc figure=gc.max_pause_ns
import Control.Monad
import qualified Data.IntMap.Strict as IntMap

main :: IO ()
main = do
  let add store n = pure $! IntMap.insert n (n * 2) (IntMap.delete (n - 1500000) store)
  store <- foldM add IntMap.empty [1 .. 4000000 :: Int]
  print (IntMap.size store)
