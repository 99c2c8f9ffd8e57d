//! Chinese errors are read through a glossary, so that every rule is written once.

/// Of two terms with one start, the longer is taken.
const GLOSSARY: &[(&str, &str)] = &[
    (
        "不支持|不被|未支持|不被支持|不受支持|暂不支持|不再支持|不支援|不可用|不适用|不接受|不兼容|不允许|不被允许|不能使用|无法使用|不可使用|禁止",
        "not support",
    ),
    (
        "不能设置|不可设置|不能传入|不能传|不能指定|已弃用|已废弃|不能传递|不能用于|不能开启|无法开启|不具备",
        "not supported",
    ),
    ("不能为|不可为|不得为|不能是|不能取|不能设为|不能设置为|不能与|不可与|不能和", "cannot be"),
    ("模型没有|模型无", "model has no"),
    ("未知|无法识别|不识别|未识别|不能识别|多余", "unknown"),
    ("无效|非法|不合法|不正确|有误|不对|無效|校验失败|验证失败|不符合", "invalid"),
    ("参数错误|参数异常", "parameter invalid"),
    ("取值错误|值错误", "value invalid"),
    (
        "必须为|必须是|必须设置为|必须设为|应为|应该是|应当为|只能为|只能是|只能设置为|只能取|需为|须为|需设置为|固定为|必须|应在|需在|须在|需要为",
        "must be",
    ),
    (
        "仅支持|只支持|仅允许|只允许|仅限|只接受|仅接受|仅可|仅在|只能在|只能通过|只能用于|仅适用于|僅支援|僅支持|只支援",
        "only supports",
    ),
    (
        "可选值|可选项|支持的值|支持的取值|有效值|合法值|允许的值|允许值|可用值|可用的值|有效取值|合法取值|可选取值|支持的档位|可选档位|支持的级别|支持的等级|可选|以下之一|以下值之一",
        "supported values",
    ),
    ("支持的参数|支持的字段|允许的参数|允许的字段", "supported parameters"),
    ("支持", "supports"),
    ("请使用|请改用|请选择|请设置为|请改为|改用|请用", "please use"),
    (
        "不能关闭|无法关闭|不可关闭|不支持关闭|不允许关闭|不能禁用|无法禁用|不可禁用|不支持禁用|不允许禁用|必须开启|必须启用|强制开启",
        "cannot be disabled",
    ),
    ("仅支持思考模式|只支持思考模式|始终思考|始终开启|总是思考|强制思考", "always thinks"),
    ("关闭|禁用", "disabled"),
    ("关闭时|禁用时", "disabled when"),
    ("同时|互斥|冲突|二选一", "together"),
    (
        "过大|太大|超过|超出|过多|太多|不能大于|不得大于|不能超过|不得超过|小于等于|小于或等于|必须小于|最大值|上限|最大为|最多|不能高于|不得高于|过高|最大支持|最大只能|超限|超過",
        "at most",
    ),
    ("过小|太小|不能小于|不得小于|大于等于|必须大于|最小值|下限|至少", "at least"),
    ("范围|区间|之间", "range"),
    ("缺少|缺失|丢失|未提供|不能为空|必填|不可省略|不能省略", "missing"),
    ("回传|传回|必须回传|必须传回", "passed back"),
    ("思考模式下|思考模式时|思考模式中|开启思考时|启用思考时|推理模式下", "in thinking mode"),
    (
        "思考强度|推理强度|思考等级|思考级别|思考档位|推理等级|推理级别|推理档位|推理力度|思考深度|推理努力",
        "reasoning effort",
    ),
    ("思考预算|推理预算|思维预算", "thinking budget"),
    ("思考内容|推理内容|思维链内容|思考签名", "reasoning content"),
    ("自适应思考", "adaptive thinking"),
    ("思考模式|深度思考|思考功能|思考|推理模式", "thinking"),
    ("温度", "temperature"),
    ("最大输出长度|最大输出", "max tokens"),
    ("强制工具调用|强制调用工具|工具选择", "tool choice"),
    ("工具调用|函数调用|函数工具|工具", "tools"),
    ("流式", "streaming"),
    ("取值|的值|数值|值", "value"),
    ("参数|參數|字段|选项", "parameter"),
    ("类型", "type"),
    ("模型", "model"),
    ("接口|端点", "endpoint"),
    ("该|此|当前|这个|的|了|请求|传入|使用|设置|调用|内|中", "the"),
    ("为|是|有", "is"),
    ("收到|实际|当前值", "got"),
    ("在|到|至", "to"),
    ("或|或者", "or"),
    ("和|与|及|以及", "and"),
    ("已忽略|将被忽略|会被忽略|忽略|不生效|未生效|没生效|没有生效|没有效果|没效果|无效果", "ignored"),
    ("吗", "?"),
    ("余额不足|额度不足|欠费|配额不足|额度已用尽|额度已用完", "insufficient balance"),
    (
        "令牌无效|无效的令牌|无效令牌|密钥无效|无效的密钥|令牌已过期|鉴权失败|认证失败|身份验证失败",
        "invalid api key",
    ),
    ("限流|请求过于频繁|速率限制|并发数过高|频率过高", "rate limit"),
    ("上下文|上下文长度|上下文窗口|输入长度|输入过长|输入超长", "context length"),
    ("模型不存在|无可用渠道", "model not found"),
    ("敏感内容|不安全", "content filter"),
    ("，|、", ","),
    ("：", ":"),
    ("；", ";"),
    ("。|！", "!"),
    ("？", "?"),
    ("（|【", "("),
    ("）|】", ")"),
    ("＝", "="),
];

/// Stands for a run of words that the glossary lacks.
pub const UNREAD: &str = "~";

pub fn is_chinese(c: char) -> bool {
    matches!(c, '\u{3001}' | '\u{3002}' | '\u{3010}' | '\u{3011}' | '\u{3400}'..='\u{9fff}' | '\u{ff01}'..='\u{ff5e}')
}

/// The English for the term that `text` starts with, and that term's length in bytes. A wrap may split it.
pub fn translate(text: &str) -> Option<(&'static str, usize)> {
    type ByStart = foldhash::HashMap<char, Vec<(&'static str, &'static str)>>;
    static TERMS: std::sync::LazyLock<ByStart> = std::sync::LazyLock::new(|| {
        let mut terms = ByStart::default();
        for (term, english) in GLOSSARY
            .iter()
            .flat_map(|(all, english)| all.split('|').map(|term| (term, *english)))
        {
            terms
                .entry(term.chars().next().unwrap_or_default())
                .or_default()
                .push((term, english));
        }
        terms
    });
    let length = |term: &str| {
        let mut written = text.char_indices().take(24).filter(|(_, c)| !c.is_whitespace());
        term.chars().try_fold(0, |_, wanted| {
            written.next().filter(|(_, c)| *c == wanted).map(|(at, c)| at + c.len_utf8())
        })
    };
    let terms = TERMS.get(&text.chars().next()?)?;
    terms
        .iter()
        .filter_map(|(term, english)| Some((*english, length(term)?)))
        .max_by_key(|(_, length)| *length)
}
