-- program: A cache fills up early and then evicts as much as it adds.
-- run: +RTS -A16m -l -hT -i0.02
import Control.Monad
import qualified Data.IntMap.Strict as IntMap
import Work

main :: IO ()
main = do
  let add cache n = do
        value <- workIO 2 n
        pure $! IntMap.insert n value (IntMap.delete (n - 40000) cache)
  foldM add IntMap.empty [1 .. 160000] >>= print . IntMap.size
