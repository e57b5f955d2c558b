--- The commands in a maze.toml run only after the user trusts that file through `vim.secure`.
local files = require('maze.files')
local message = require('maze.message')

local M = {}

--- Asks the user about each maze.toml that names something to run and is not trusted yet.
---@param solution maze.Solution
---@return boolean
function M.allows(solution)
  for _, uri in ipairs(solution.consentFiles or {}) do
    local path = vim.uri_to_fname(uri)
    local is_trusted = vim.secure.read(path) ~= nil
    vim.cmd.redraw()
    if not is_trusted then
      local name = vim.fn.fnamemodify(path, ':~:.')
      message.warn(('Not run. Open %s, :trust it, then :Maze run again.'):format(name))
      return false
    end
  end
  return true
end

--- A maze.toml without the lines that saving a solution changes.
---@param text string
---@return string
local function without_solution(text)
  local kept = vim.tbl_filter(function(line)
    local is_solution = line == '[solution]'
      or line:match('^command *=')
      or line:match('^source *=')
    return line ~= '' and not is_solution
  end, vim.tbl_map(vim.trim, vim.split(text, '\n')))
  return table.concat(kept, '\n')
end

--- Call this before the server saves a solution that the user chose. Call the returned function
--- afterwards. It trusts the new maze.toml if only the solution has changed.
---@param solution maze.Solution One that `allows` has passed.
---@return fun()
function M.before_saving(solution)
  local path = vim.uri_to_fname(solution.configUri)
  local before = without_solution(files.read(path))
  return function()
    if vim.fn.filereadable(path) == 0 then
      return
    end
    -- Neovim 0.11 can trust only a buffer.
    local buf = vim.fn.bufadd(path)
    vim.fn.bufload(buf)
    vim.cmd.checktime(tostring(buf))
    local after = table.concat(vim.api.nvim_buf_get_lines(buf, 0, -1, false), '\n')
    if without_solution(after) == before then
      vim.secure.trust({ action = 'allow', bufnr = buf })
    end
  end
end

return M
