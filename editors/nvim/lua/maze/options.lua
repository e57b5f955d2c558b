--- `vim.g.maze`, checked and with its defaults filled in.
local M = {}

---@class maze.Options
---@field cmd string[]
---@field overlay boolean|'auto'
---@field hints { verdict: boolean, path: boolean }
---@field lens boolean
---@field budget_ms integer

--- The server takes no longer budget than an hour.
local MAX_BUDGET_MS = 3600000

---@class maze.Rule
---@field default any
---@field expected string
---@field accepts fun(value: any): boolean

---@param value any
---@return boolean
local function is_command(value)
  return vim.islist(value)
    and #value > 0
    and vim.iter(value):all(function(word)
      return type(word) == 'string'
    end)
end

---@type maze.Rule
local switch = {
  default = true,
  expected = 'true or false',
  accepts = function(value)
    return type(value) == 'boolean'
  end,
}

local schema = {
  cmd = { default = { 'maze-lsp' }, expected = 'a list of strings', accepts = is_command },
  overlay = {
    default = 'auto',
    expected = "'auto', true or false",
    accepts = function(value)
      return value == 'auto' or type(value) == 'boolean'
    end,
  },
  hints = { verdict = switch, path = switch },
  lens = switch,
  budget_ms = {
    default = 2000,
    expected = 'a whole number from 1 to ' .. MAX_BUDGET_MS,
    accepts = function(value)
      return type(value) == 'number' and value % 1 == 0 and value >= 1 and value <= MAX_BUDGET_MS
    end,
  },
}

---@param name string
---@param expected string
---@param value any
---@return string
local function mismatch(name, expected, value)
  return ('%s must be %s, not %s.'):format(name, expected, vim.inspect(value, { newline = ' ' }))
end

--- A bad value is noted in `problems` and the default is used.
---@param name string
---@param node table A rule, or a table of nodes.
---@param value any
---@param problems string[]
---@return any
local function resolve(name, node, value, problems)
  if node.accepts then
    if value == nil then
      return node.default
    elseif node.accepts(value) then
      return value
    end
    table.insert(problems, mismatch(name, node.expected, value))
    return node.default
  end

  if value ~= nil and type(value) ~= 'table' then
    table.insert(problems, mismatch(name, 'a table', value))
    value = nil
  end
  value = value or {}
  for key in pairs(value) do
    if not node[key] then
      table.insert(problems, ('%s.%s is not an option.'):format(name, key))
    end
  end
  local resolved = {}
  for key, child in vim.spairs(node) do
    resolved[key] = resolve(name .. '.' .. key, child, value[key], problems)
  end
  return resolved
end

---@return maze.Options options
---@return string[] problems
function M.get()
  local problems = {}
  local options = resolve('vim.g.maze', schema, vim.g.maze, problems)
  return options, problems
end

--- The options that the server reads, under its names for them.
---@param options maze.Options
---@return table
function M.server_settings(options)
  return {
    overlay = options.overlay,
    hints = options.hints,
    lens = options.lens,
    budgetMs = options.budget_ms,
  }
end

return M
